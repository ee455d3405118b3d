format: 1
description: Suggests a rule over a graph's relations, for `iknow.agent-rules`. The miner then scores it on the graph.
system: You know how facts about the world tend to go together.
steps:
  - name: suggest
    temperature: 0.8
    prompt: |
      A knowledge graph has these relations:
      {% for name, meaning in relations.items() %}
      - {{ name }}(a,b): {{ meaning }}
      {% endfor %}

      Suggest one rule that is usually true in the real world, and that a reader would find natural. Conclude something
      about {{ goal }} or, if nothing sensible follows about that, about another relation. Do not say that two unrelated
      relations exclude each other.

      The rule is tested on the graph, where a missing fact counts against it. If it fails, suggest a different one.

      Use only the relations above, and one of these shapes. The two variables of any relation may be swapped.

      p(x,y) -> q(x,y)
      p(x,y) & q(y,z) -> r(x,z)
      p(x,y) -> !q(x,y)
      r(x,z) -> exists y: p(x,y) & q(y,z)
    output:
      type: object
      properties:
        rule: {type: string, maxLength: 400}
      required: [rule]
      additionalProperties: false
    checks: [well_formed, supported]
