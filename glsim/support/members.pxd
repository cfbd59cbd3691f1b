cdef extern from *:
    """
    /* What the instance's __dict__ has under that name, or None. */
    static inline PyObject* stored(PyObject* instance, PyObject* name) {
        PyObject* attributes = PyObject_GenericGetDict(instance, NULL);
        PyObject* value = attributes ? PyDict_GetItemWithError(attributes, name) : NULL;
        Py_XDECREF(attributes);
        if (!value) PyErr_Clear();
        return Py_NewRef(value ? value : Py_None);
    }
    """
    object stored(instance, name)
    Py_ssize_t reference_count "Py_REFCNT"(value)

cdef class Member:
    cdef object _default, _kind, _name
    cdef _first_read(self, instance)
