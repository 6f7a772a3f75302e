"""A web page set out as pages of words, whose places and styles express its tree."""
