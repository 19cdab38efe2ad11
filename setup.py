"""Name the compiled modules to setuptools. tools/building/ has the build itself."""

from setuptools import setup
from tools.building.command import BuildModules, extension
from tools.building.recipe import modules

if __name__ == "__main__":  # Cython's workers may import this file
    setup(
        ext_modules=[extension(module) for module in modules()],
        cmdclass={"build_ext": BuildModules},
    )
