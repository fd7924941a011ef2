import random
import sys

_, flag, count, seed = sys.argv
assert flag == "--n"
random.seed(seed)
print(count)
print(*(random.randint(1, 99) for _ in range(int(count))))
