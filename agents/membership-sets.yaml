# Inputs: type (complete, related or unrelated), size and topic.
# Code adds the intruder, and puts a complete set through the completion test.
format: 1
description: Propose a small set for the membership grid.
steps:
  - name: propose
    temperature: 1
    prompt: |
      {% if type == "complete" %}
      Think of a well-known category in {{ topic }} that has exactly {{ size }} members, so that anyone who is shown
      all but one of them can name the last. It must be common knowledge, with one usual name for each member. Take none
      that is also taught with an extra member, or where all but one of its members also belong to a similar category.
      If {{ topic }} has no such category, take a neighbouring field. List its members.
      {% elif type == "related" %}
      Think of a large, well-known category in {{ topic }}. List {{ size }} of its members, chosen so that nobody
      who is shown all but one of them could guess the last.
      {% else %}
      List {{ size }} everyday nouns that have nothing in common. Take the first from {{ topic }}, and each of the
      others from another field.
      {% endif %}

      Each element is a single word with no punctuation, and none is a part of another. Under "connection", say in a
      few words what the elements have in common, or write "none".
    output:
      properties:
        connection: {type: string, maxLength: 100}
        elements: {type: array, items: {type: string}}
      required: [connection, elements]
    checks: [usable]

  # A capable judge passes the completion test even where most people could not, or where a second answer is as good.
  - name: doubt
    when: type == "complete"
    prompt: |
      A puzzle shows all but one of these words, with no hint, and asks for the missing one: {{ elements | join(", ") }}

      Leave out each in turn, and look for a flaw:
      - Another word would complete the rest as well, because the group is often given with a further member, a similar
        group shares them, or the missing member has a second common name or spelling.
      - Most adults with a school education could not name the missing word.

      Give a short reason, then say whether the puzzle is fair.
    output:
      properties:
        reason: {type: string}
        fair: {type: boolean}
      required: [reason, fair]
    reject: {when: not fair, reason: "not a fair puzzle: {{ reason }}"}
    send_back_to: propose
