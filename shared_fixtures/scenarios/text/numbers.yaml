about: >-
  Large integers and small fractions reach a tool unchanged.
tools:
  note:
    runs: [{id: 123456789012345678901234567890, tiny: 1.0e-7, sum: 0.30000000000000004, whole: 2}]
replies:
- calls:
  - name: note
    text: '{"id": 123456789012345678901234567890, "tiny": 1e-7, "sum": 0.30000000000000004, "whole": 2.0}'
- content: Yes, take an umbrella.
