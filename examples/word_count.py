"""A command agent: JSON on stdin, JSON on stdout, logs on stderr."""

import json
import re
import sys
from collections import Counter

words = re.findall(r"\w+(?:['’]\w+)*", json.load(sys.stdin.buffer)["text"].casefold())
if not words:
    print("The text has no words.", file=sys.stderr)
    sys.exit(65)  # the input is at fault, so do not retry

print(f"Counting {len(words)} words", file=sys.stderr)
counts = Counter(words)
json.dump({"words": len(words), "distinct": len(counts), "commonest": dict(counts.most_common(5))}, sys.stdout)
