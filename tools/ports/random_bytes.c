/* bcryptprimitives.dll, for Wine 8, which lacks it. Packages written in Rust, such as the pydantic
 * that Typer loads, take their random bytes from this one function. */
#include <stddef.h>

unsigned char SystemFunction036(void *bytes, unsigned long size);

__declspec(dllexport) int ProcessPrng(void *bytes, size_t size) {
    return SystemFunction036(bytes, (unsigned long)size);
}
