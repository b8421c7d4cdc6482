"""The kinds of assertion that a materialisation can include."""

JAVA_KINDS = {
    "types": "TYPE",
    "direct-types": "DIRECT_TYPE",
    "object-values": "OBJECT_VALUE",
    "data-values": "DATA_VALUE",
    "same-as": "SAME_INDIVIDUAL",
}
"""The name of each in Java's `AssertionKind`."""
