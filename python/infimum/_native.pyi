VERSION: str
PADDING: int

def run(
    command: bytes, settings: tuple[tuple[bytes, bytes, bytes], ...], /
) -> tuple[bytes, bytes]: ...
