cdef extern from *:
    """
    #define dict_of(instance) PyObject_GenericGetDict(instance, NULL)
    """
    dict dict_of(instance)

cdef class Member:
    cdef object _default, _kind, _name
