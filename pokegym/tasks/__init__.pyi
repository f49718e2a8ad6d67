from .guide import Guide as Guide
