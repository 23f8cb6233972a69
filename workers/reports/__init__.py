"""Media reports. `figures` counts, `composing` words the result as a `document`, and `writers` make files."""
