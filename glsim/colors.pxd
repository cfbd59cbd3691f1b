from libc cimport math

from glsim.support.triples cimport Triple, number

cdef class RGB(Triple):
    cdef public object _channels, _packed

cdef class _Channel:
    cdef Py_ssize_t _index

cdef class _NamedColor:
    cdef str _name
    cdef RGB _color

cdef class _Palette:
    cdef dict __dict__

cdef inline RGB _blank():
    return RGB.__new__(RGB)

cdef bint _is_whole(value) except -1
cdef _store(RGB color, r, g, b, a)
