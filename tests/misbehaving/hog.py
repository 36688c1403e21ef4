blocks = [b"x" * 2**20 + bytes([block % 256]) for block in range(1024)]
