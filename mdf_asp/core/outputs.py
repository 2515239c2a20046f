"""What a model may answer."""

Output = bool | str

MIXED = "mixed"  # an incomplete framework whose completions disagree


def output_text(output: Output) -> str:
    return str(output).lower() if isinstance(output, bool) else output
