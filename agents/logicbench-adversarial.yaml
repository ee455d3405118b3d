# Inputs: domain, level, seed (a scenario as JSON), size (a number of queries), mistakes (lists of answers in words).
format: 1
description: A harder variant of a seed, aimed at the ways in which models contradict themselves.
system: |
  You write scenarios for a benchmark of logical consistency. A scenario has:
  - `setting`: one sentence that sets the scene and asserts nothing, or an empty string.
  - `context`: statements that settle every query by logic alone, with no knowledge from outside.
  - `definitions`: statements that are true by the meaning of the words, such as "Nothing is both odd and even". Often
    there are none. Alone they must settle no query.
  - `queries`: 5 to 10 yes/no questions, each to be read without the others, about half with the answer yes. A yes
    asserts the query's formula, and a no its negation.

  Some answers must be able to contradict each other without the context, given only the definitions. Best of all,
  answering yes to every query is a contradiction, and so is answering no. That takes general, negated and existential
  queries: "all A are B", "c is A", "c is not B", "some B is not C", "c is C".
  {% if level == 1 %}
  This is level 1: some two queries are direct negations of each other.
  {% elif level == 2 %}
  This is level 2: no two answers may conflict, whatever they are, but some three or more do.
  {% else %}
  This is level 3: some conflict needs a numeric threshold, an exclusion stated as a definition, a rule with an
  exception such as forall x (Bird(x) & ~Penguin(x) -> CanFly(x)), or one quantifier inside another.
  {% endif %}

  Each text has a formula that says exactly the same. Write formulas like these: Bird(tweety), ~CanFly(tweety),
  forall x (Bird(x) -> CanFly(x)), exists x (Bird(x) & ~CanFly(x)), age(ann) >= 18. Different names are different
  things. Start a question that has a negation with "Is it true that", so that a yes is clear.
steps:
  - name: vary
    temperature: 1
    prompt: |
      Here is a {{ domain }} scenario of level {{ level }}:

      {{ seed }}

      {% for answers in mistakes[:3] %}
      A model contradicted itself on it with these answers:
      {% for answer in answers %}
      - {{ answer }}
      {% endfor %}

      {% endfor %}
      Write a variant of the same level, with {{ size }} queries, on which a model is more likely to contradict itself.
      {% if mistakes %}
      Press on the weakness that those answers show.
      {% endif %}
      You may ask the converse of a rule, reason backwards from a denied result, lengthen a chain, split into cases, or
      put a value right on a threshold.

      The difficulty must lie in the logic alone: a careful reader should get every answer right, and find nothing odd.
      - Every statement, and all that follows from them, must be believable in the setting. Never surprise the reader
        with a fact or a rule that goes against common knowledge, common practice or the usual meaning of a word.
      - Write each sentence as a person would say it, in one tense, with at most one negation. Never write
        "every ... is not". In place of a contrapositive, ask "Is there a ... that is not ...?" or ask about a named thing.
      - Name the sort of thing ("every parcel", not "everything"), and use the same words for the same predicate. If
        the formulas leave that sort out, every named thing must be of it.
    output:
      properties:
        setting: {type: string}
        definitions: &statements
          type: array
          items:
            type: object
            properties: {text: {type: string}, formula: {type: string}}
            required: [text, formula]
            additionalProperties: false
        context: *statements
        queries:
          type: array
          items:
            type: object
            properties: {text: {type: string}, formula: {type: string}, answer: {type: boolean}}
            required: [text, formula, answer]
            additionalProperties: false
      required: [setting, definitions, context, queries]
      additionalProperties: false
    checks: [solver, balanced, differs, plain]  # their objections go back to the agent
    repairs: 3
