"""`glsim port`: a small compiler from jm C++ programs to Python. Only the command line imports it.

    sources -> parsing (libclang) -> reading (the typed tree) -> analysis -> translation -> text

To support another library call, declare it in `stubs/`, give it a record in `library.py`, and call
it in a program in `tests/port/library/`. A record that gives only its spelling is safe: the call
is then taken to change all that it is given.
"""
