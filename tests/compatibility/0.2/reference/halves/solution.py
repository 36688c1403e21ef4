def halves(items):
    if not items:
        raise ValueError("empty list")
    return {item: [item / 2] for item in items}
