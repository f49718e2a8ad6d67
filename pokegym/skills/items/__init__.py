"""The skills for items: in the bag, in shops and in the PC."""
