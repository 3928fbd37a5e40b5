questions:
- name: umbrella
  ask: Rain in Paris?
  calls: [{name: get_current_weather, arguments: {city: Paris}}]
- name: sunshine
  ask: Rain in Paris?
  answer_has: [sunshine]
