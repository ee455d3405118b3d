# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P171
    labels: [parent taxon]
    subject_noun: taxon
    object_noun: taxon
    single_valued: usually
    below: taxonomy
    statements:
      - "{s} is a subgroup of {o}"
      - "{s} is classified directly under {o}"
      - "the parent taxon of {s} is {o}"
      - "{o} has {s} as a subgroup"
      - "{o} is the parent taxon of {s}"
    negated: "{s} is not a subgroup of {o}"
    questions:
      - "Of which taxon is {s} a subgroup?"
      - "Under which taxon is {s} directly classified?"
      - "What is the parent taxon of {s}?"
      - "Which taxon has {s} as a subgroup?"
      - "Which taxon stands directly above {s}?"
    plural: ["are classified directly under {o}", "have {o} as their parent taxon"]
    plural_negated: "are not classified directly under {o}"

  - relation: P105
    labels: [taxon rank]
    subject_noun: taxon
    object_noun: rank
    single_valued: true
    statements:
      - "{s}'s rank is {o}"
      - "the rank of {s} is {o}"
      - "{s} has the rank of {o}"
      - "{s} is classified at the rank of {o}"
      - "the taxonomic rank of {s} is {o}"
    negated: "{s}'s rank is not {o}"
    questions:
      - "At which rank is {s} classified?"
      - "What is the rank of {s}?"
      - "Which rank does {s} have?"
      - "How is {s} ranked?"
      - "What is the taxonomic rank of {s}?"
    plural: ["have the rank of {o}", "are classified at the rank of {o}"]
    plural_negated: "do not have the rank of {o}"
