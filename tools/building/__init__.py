"""How the project is compiled. This package ships in the source archive.

`backend` is what pip calls. It asks `compilers` whether Zig must be fetched, and hands over to
setuptools, which runs `command`. That has Cython write C into build/, then compiles it, both as
`recipe` says.
"""
