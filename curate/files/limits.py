"""Limits on what a user's file may hold. Each lies well above real use, and stops a file before it fills the memory."""

LINE_LENGTH = 32 * 2**20  # characters; the largest entities of Wikidata's JSON dump take a few million
DOCUMENT_LENGTH = 512 * 2**20  # bytes, as UTF-8, of a file that is read whole, after decompression
NESTING = 100  # levels of JSON, YAML or RDF triple terms
YAML_VALUES = 2_000_000  # with every alias written out
