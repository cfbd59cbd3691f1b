"""`glsim port`: a small compiler from jm C++ programs to Python. Only the command line imports it.

    sources -> parsing (libclang) -> reading (the typed tree) -> analysis -> translation -> text

To support another library call, declare it in `stubs/` and add a line to the table in
`translation/library.py`.
"""
