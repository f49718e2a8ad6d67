from .guide import Guide as Guide
from .guide import OptionGuide as OptionGuide
