"""Rows in bulk. Compiled code only ever accepts what the plain reader would read in the same way.

feed        every container's lines or rows pass through one, on their way to their cutter
shapes      a row that the plain reader has read is a model, for the rows that are like it
notations   where a line of each container has its fields
_packer     knows a whole deal in short spellings, which as a line by itself needs no model
"""
