"""Limits on what a user's file may hold. Each lies well above real use, and stops a file before it fills the memory."""

LINE_LENGTH = 32 * 2**20  # characters; the largest entities of Wikidata's JSON dump take a few million
DOCUMENT_LENGTH = 512 * 2**20  # bytes, as UTF-8, of a file that is read whole, after decompression
NESTING = 100  # levels of JSON, YAML or RDF triple terms
YAML_VALUES = 2_000_000  # with every alias written out
RENDERED_LENGTH = 8 * 2**20  # characters of a template's output, and of any one value in it
TEMPLATE_STEPS = 1_000_000  # loop turns, filters and calls in one rendering
TEMPLATE_MEMORY = 64 * 2**20  # characters of all the values that one rendering builds
