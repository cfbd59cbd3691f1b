cdef extern from *:
    """
    #define dict_of(instance) PyObject_GenericGetDict(instance, NULL)

    /* What the instance's __dict__ has under that name, or None. */
    static inline PyObject* stored(PyObject* instance, PyObject* name) {
        PyObject* attributes = dict_of(instance);
        PyObject* value = attributes ? PyDict_GetItemWithError(attributes, name) : NULL;
        Py_XDECREF(attributes);
        if (!value) PyErr_Clear();
        return Py_NewRef(value ? value : Py_None);
    }
    """
    dict dict_of(instance)
    object stored(instance, name)

cdef class Member:
    cdef object _default, _kind, _name
