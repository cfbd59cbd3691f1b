from libc cimport math

cpdef number(value)

cdef class Triple:
    pass
