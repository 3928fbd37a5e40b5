"""An agent of your own. It needs only Python. Run: python3 agent.py "Your question" """

import sys

question = sys.argv[-1]
print(f"I cannot answer this yet: {question}")
