// The maths functions that variations call.
