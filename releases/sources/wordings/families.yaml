# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P22
    labels: [father]
    subject_noun: person
    object_noun: person
    single_valued: true
    below: ancestry
    few: [subjects]
    statements:
      - "{o} is the father of {s}"
      - "{o} fathered {s}"
      - "the father of {s} is {o}"
      - "{s}'s father is {o}"
      - "{o} is {s}'s father"
    negated: "{o} is not the father of {s}"
    questions:
      - "Who is the father of {s}?"
      - "Who fathered {s}?"
      - "What is the name of the father of {s}?"
      - "Which person is the father of {s}?"
      - "Who is {s}'s father?"
    plural: ["have {o} as their father", "are children of {o}", "are sons or daughters of {o}"]
    plural_negated: "do not have {o} as their father"

  - relation: P25
    labels: [mother]
    subject_noun: person
    object_noun: person
    single_valued: true
    below: ancestry
    few: [subjects]
    statements:
      - "{o} is the mother of {s}"
      - "{s}'s mother is {o}"
      - "the mother of {s} is {o}"
      - "{o} is {s}'s mother"
      - "{o} gave birth to {s}"
    negated: "{o} is not the mother of {s}"
    questions:
      - "Who is the mother of {s}?"
      - "Who gave birth to {s}?"
      - "What is the name of the mother of {s}?"
      - "To which woman was {s} born?"
      - "Which woman is the mother of {s}?"
    plural: ["have {o} as their mother", "are children of {o}", "are sons or daughters of {o}"]
    plural_negated: "do not have {o} as their mother"

  - relation: P40
    labels: [child]
    subject_noun: person
    object_noun: person
    single_valued: false
    above: ancestry
    few: [subjects, objects]
    statements:
      - "{s} is a parent of {o}"
      - "{o} is a child of {s}"
      - "{o} is {s}'s child"
      - "one of the children of {s} is {o}"
      - "{o} has {s} as a parent"
    negated: "{s} is not a parent of {o}"
    questions:
      - "Who is a child of {s}?"
      - "Whose parent is {s}?"
      - "Who has {s} as a parent?"
      - "Which person is a child of {s}?"
      - "Of whom is {s} a parent?"
    plural: ["are parents of {o}", "have {o} as a child"]
    plural_negated: "are not parents of {o}"
    plural_inverse: ["are children of {s}", "are sons or daughters of {s}"]

  - relation: P3373
    labels: [sibling]
    subject_noun: person
    object_noun: person
    single_valued: false
    both_ways: always
    few: [subjects, objects]
    statements:
      - "{s} is a sibling of {o}"
      - "{s} and {o} are siblings"
      - "{o} is a brother or sister of {s}"
      - "{s} has {o} as a sibling"
      - "{o} is a sibling of {s}"
    negated: "{s} is not a sibling of {o}"
    questions:
      - "Who is a sibling of {s}?"
      - "Who is a brother or sister of {s}?"
      - "Whose sibling is {s}?"
      - "Whom does {s} have as a sibling?"
      - "Which person is a sibling of {s}?"
    plural: ["are siblings of {o}", "are brothers or sisters of {o}"]
    plural_negated: "are not siblings of {o}"
    plural_inverse: ["are siblings of {s}", "are brothers or sisters of {s}"]

  - relation: P26
    labels: [spouse]
    subject_noun: person
    object_noun: person
    single_valued: usually
    both_ways: always
    few: [subjects, objects]
    statements:
      - "{s} is married to {o}"
      - "the spouse of {s} is {o}"
      - "{s} and {o} are married"
      - "{o} is the spouse of {s}"
      - "{s} married {o}"
    negated: "{s} is not married to {o}"
    questions:
      - "Who is {s} married to?"
      - "Who is the spouse of {s}?"
      - "Whom did {s} marry?"
      - "Whose spouse is {s}?"
      - "Who is the husband or wife of {s}?"
    plural: ["have been married to {o}", "have been spouses of {o}"]
    plural_negated: "have never been married to {o}"
    plural_inverse: ["have been married to {s}", "have been spouses of {s}"]

  - relation: P451
    labels: [unmarried partner, partner]
    subject_noun: person
    object_noun: person
    single_valued: false
    both_ways: always
    few: [subjects, objects]
    statements:
      - "{s} has been in a relationship with {o}"
      - "{s} has dated {o}"
      - "{s} and {o} have been a couple"
      - "{o} has been a partner of {s}"
      - "{s} has been romantically involved with {o}"
    negated: "{s} has not been in a relationship with {o}"
    questions:
      - "Who has been a partner of {s}?"
      - "With whom has {s} been in a relationship?"
      - "Whom has {s} dated?"
      - "With whom has {s} been romantically involved?"
      - "Whose partner has {s} been?"
    plural: ["have been unmarried partners of {o}", "have been in an unmarried relationship with {o}"]
    plural_negated: "have never been unmarried partners of {o}"

  - relation: P1038
    labels: [relative]
    subject_noun: person
    object_noun: person
    single_valued: false
    both_ways: always
    statements:
      - "{s} is a relative of {o}"
      - "{s} is related to {o}"
      - "{s} and {o} are relatives"
      - "{o} is a relative of {s}"
      - "{s} has family ties to {o}"
    negated: "{s} is not a relative of {o}"
    questions:
      - "Who is a relative of {s}?"
      - "To whom is {s} related?"
      - "Whose relative is {s}?"
      - "To whom does {s} have family ties?"
      - "Which person is related to {s}?"
    plural: ["are relatives of {o}", "are related to {o}"]
    plural_negated: "are not relatives of {o}"
    plural_inverse: ["are relatives of {s}", "are related to {s}"]

  - relation: P53
    labels: [family]
    subject_noun: person
    object_noun: family
    single_valued: usually
    statements:
      - "{s} belongs to the family {o}"
      - "the family of {s} is {o}"
      - "{s} is a member of the family {o}"
      - "{s} comes from the family {o}"
      - "{o} is the family of {s}"
    negated: "{s} does not belong to the family {o}"
    questions:
      - "To which family does {s} belong?"
      - "What is the family of {s}?"
      - "Of which family is {s} a member?"
      - "From which family does {s} come?"
      - "Which family counts {s} among its members?"
    plural: ["belong to {o}", "are members of {o}"]
    plural_negated: "do not belong to {o}"

  - relation: P735
    labels: [given name]
    subject_noun: person
    object_noun: given name
    single_valued: false
    statements:
      - "{s} has the given name {o}"
      - "one of the given names of {s} is {o}"
      - "{s} bears the first name {o}"
      - "{o} is among the forenames of {s}"
      - "{s} was given the name {o}"
    negated: "{s} does not have the given name {o}"
    questions:
      - "What is the given name of {s}?"
      - "What is the first name of {s}?"
      - "Which given name does {s} have?"
      - "Which first name does {s} bear?"
      - "Which name was {s} given?"
    plural: ["have the given name {o}", "bear the first name {o}"]
    plural_negated: "do not have the given name {o}"

  - relation: P734
    labels: [family name]
    subject_noun: person
    object_noun: family name
    single_valued: usually
    statements:
      - "{s} has the family name {o}"
      - "the family name of {s} is {o}"
      - "{s} bears the surname {o}"
      - "{o} is the surname of {s}"
      - "the last name of {s} is {o}"
    negated: "{s} does not have the family name {o}"
    questions:
      - "What is the family name of {s}?"
      - "What is the surname of {s}?"
      - "Which family name does {s} have?"
      - "Which surname does {s} bear?"
      - "What is the last name of {s}?"
    plural: ["have the family name {o}", "bear the surname {o}"]
    plural_negated: "do not have the family name {o}"
