# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P463
    labels: [member of]
    subject_noun: entity
    object_noun: organisation
    single_valued: false
    both_ways: never
    few: [objects]
    joins:
      - [person, organisation]
      - [person, band]
      - [person, academy]
      - [country, organisation]
      - [institution, organisation]
      - [university, organisation]
      - [organisation, organisation]
      - [team, organisation]
    statements:
      - "{s} is a member of {o}"
      - "{s} belongs to {o}"
      - "{o} counts {s} among its members"
      - "{s} holds membership of {o}"
      - "the members of {o} include {s}"
    negated: "{s} is not a member of {o}"
    questions:
      - "Of which organisation is {s} a member?"
      - "To which organisation does {s} belong?"
      - "Which organisation counts {s} among its members?"
      - "In which organisation does {s} hold membership?"
      - "Which organisation has {s} as a member?"
    plural: ["are or were members of {o}", "have belonged to {o}"]
    plural_negated: "have never been members of {o}"
    plural_inverse: ["have had {s} as a member", "have counted {s} among their members"]

  - relation: P159
    labels: [headquarters location]
    subject_noun: organisation
    object_noun: place
    single_valued: true
    joins:
      - [company, city]
      - [institution, city]
      - [network, city]
      - [organisation, city]
      - [political party, city]
      - [team, city]
      - [publisher, city]
      - [record label, city]
    statements:
      - "{s} is headquartered in {o}"
      - "the headquarters of {s} are in {o}"
      - "{s} is based in {o}"
      - "{s} has its head office in {o}"
      - "the head office of {s} is in {o}"
    negated: "{s} is not headquartered in {o}"
    questions:
      - "Where is {s} headquartered?"
      - "Where are the headquarters of {s}?"
      - "Where is {s} based?"
      - "Where does {s} have its head office?"
      - "Which place is the seat of {s}?"
    plural: ["are headquartered in {o}", "have their headquarters in {o}"]
    plural_negated: "are not headquartered in {o}"

  - relation: P740
    labels: [location of formation]
    subject_noun: organisation
    object_noun: place
    single_valued: true
    statements:
      - "{s} was formed in {o}"
      - "{s} was founded in {o}"
      - "{s} was established in {o}"
      - "{o} is where {s} was formed"
      - "{s} was set up in {o}"
    negated: "{s} was not formed in {o}"
    questions:
      - "Where was {s} formed?"
      - "Where was {s} founded?"
      - "In which place was {s} established?"
      - "Where did {s} start out?"
      - "What is the place of formation of {s}?"
    plural: ["were formed in {o}", "were established in {o}"]
    plural_negated: "were not formed in {o}"

  - relation: P112
    labels: [founded by, founder]
    subject_noun: organisation
    object_noun: person
    single_valued: false
    both_ways: never
    few: [subjects, objects]
    statements:
      - "{s} was founded by {o}"
      - "{o} founded {s}"
      - "{o} is a founder of {s}"
      - "{s} was established by {o}"
      - "{s} was set up by {o}"
    negated: "{s} was not founded by {o}"
    questions:
      - "Who founded {s}?"
      - "Who is a founder of {s}?"
      - "By whom was {s} founded?"
      - "Who established {s}?"
      - "Who set up {s}?"
    plural: ["were founded by {o}", "have {o} as a founder"]
    plural_negated: "were not founded by {o}"
    plural_inverse: ["founded {s}", "are founders of {s}"]

  - relation: P749
    labels: [parent organization, parent organisation]
    subject_noun: organisation
    object_noun: organisation
    single_valued: usually
    below: ownership
    few: [subjects]
    joins:
      - [company, company]
      - [organisation, organisation]
      - [publisher, company]
      - [network, company]
      - [record label, company]
    statements:
      - "{s} is a subsidiary of {o}"
      - "the parent organisation of {s} is {o}"
      - "{o} is the parent body of {s}"
      - "{s} has {o} as its parent organisation"
      - "{o} has {s} as a subsidiary"
    negated: "{s} is not a subsidiary of {o}"
    questions:
      - "What is the parent organisation of {s}?"
      - "Of which organisation is {s} a subsidiary?"
      - "Under which organisation does {s} operate?"
      - "Which organisation controls {s}?"
      - "Which organisation is the parent of {s}?"
    plural: ["are subsidiaries of {o}", "have {o} as their parent organisation"]
    plural_negated: "are not subsidiaries of {o}"

  - relation: P355
    labels: [subsidiary, has subsidiary]
    subject_noun: organisation
    object_noun: organisation
    single_valued: false
    above: ownership
    few: [objects]
    joins:
      - [company, company]
      - [organisation, organisation]
      - [company, publisher]
      - [company, network]
      - [company, record label]
    statements:
      - "{s} is the parent organisation of {o}"
      - "{o} is a subsidiary of {s}"
      - "{s} has {o} as a subsidiary"
      - "the subsidiaries of {s} include {o}"
      - "{o} has {s} as its parent organisation"
    negated: "{s} is not the parent organisation of {o}"
    questions:
      - "What is a subsidiary of {s}?"
      - "Of which organisation is {s} the parent?"
      - "Which subsidiary does {s} have?"
      - "Which organisation operates under {s}?"
      - "Which organisation does {s} control?"
    plural: ["have {o} as a subsidiary", "are parent organisations of {o}"]
    plural_negated: "do not have {o} as a subsidiary"
    plural_inverse: ["are subsidiaries of {s}", "have {s} as their parent organisation"]

  - relation: P127
    labels: [owned by]
    subject_noun: entity
    object_noun: owner
    single_valued: usually
    below: ownership
    joins:
      - [route, organisation]
      - [company, organisation]
      - [company, company]
      - [record label, company]
      - [team, company]
      - [team, organisation]
    statements:
      - "{s} is owned by {o}"
      - "{o} owns {s}"
      - "the owner of {s} is {o}"
      - "{s} is under the ownership of {o}"
      - "{o} is the owner of {s}"
    negated: "{s} is not owned by {o}"
    questions:
      - "Who owns {s}?"
      - "Who is the owner of {s}?"
      - "By whom is {s} owned?"
      - "Whose property is {s}?"
      - "In whose ownership is {s}?"
    plural: ["are owned by {o}", "have {o} as an owner"]
    plural_negated: "are not owned by {o}"
    plural_inverse: ["own {s}", "are owners of {s}"]

  - relation: P1830
    labels: [owner of]
    subject_noun: owner
    object_noun: entity
    single_valued: false
    above: ownership
    joins:
      - [organisation, route]
      - [organisation, company]
      - [company, company]
      - [company, record label]
      - [company, team]
      - [organisation, team]
    statements:
      - "{s} owns {o}"
      - "{s} is the owner of {o}"
      - "{o} is owned by {s}"
      - "{o} is under the ownership of {s}"
      - "{s} has ownership of {o}"
    negated: "{s} does not own {o}"
    questions:
      - "What does {s} own?"
      - "Of what is {s} the owner?"
      - "What is owned by {s}?"
      - "What is the property of {s}?"
      - "What do the holdings of {s} include?"
    plural: ["own {o}", "are owners of {o}"]
    plural_negated: "do not own {o}"
    plural_inverse: ["are owned by {s}", "are the property of {s}"]

  - relation: P452
    labels: [industry]
    subject_noun: company
    object_noun: industry
    single_valued: usually
    statements:
      - "{s} operates in the industry {o}"
      - "the industry of {s} is {o}"
      - "{s} does business in {o}"
      - "{s} belongs to the sector {o}"
      - "the line of business of {s} is {o}"
    negated: "{s} does not operate in the industry {o}"
    questions:
      - "In which industry does {s} operate?"
      - "What is the industry of {s}?"
      - "In which sector does {s} do business?"
      - "To which sector does {s} belong?"
      - "What is the line of business of {s}?"
    plural: ["operate in the sector {o}", "have {o} as their industry"]
    plural_negated: "do not operate in the sector {o}"

  - relation: P361
    labels: [part of]
    subject_noun: entity
    object_noun: entity
    single_valued: false
    below: containment
    joins:
      - [race, event]
      - [event, competition]
      - [episode, television season]
      - [television season, television series]
      - [film, series]
      - [book, series]
      - [video game, series]
      - [person, band]
      - [company, company]
    statements:
      - "{s} is part of {o}"
      - "{s} forms part of {o}"
      - "{o} includes {s}"
      - "{s} is a part of {o}"
      - "{s} is included in {o}"
    negated: "{s} is not part of {o}"
    questions:
      - "What is {s} part of?"
      - "Of what does {s} form part?"
      - "What includes {s}?"
      - "Of what is {s} a component?"
      - "In what is {s} included?"
    plural: ["are part of {o}", "are included in {o}"]
    plural_negated: "are not part of {o}"
    plural_by_type:
      - types: [event]
        plural: ["were part of {o}", "were held as part of {o}"]
        plural_negated: "were not part of {o}"
      - types: [team]
        plural: ["belong to {o}", "are part of {o}"]
        plural_negated: "do not belong to {o}"

  - relation: P527
    labels: [has part, has parts, has part(s)]
    subject_noun: entity
    object_noun: entity
    single_valued: false
    above: containment
    few: [objects]
    joins:
      - [event, race]
      - [competition, event]
      - [television season, episode]
      - [television series, television season]
      - [series, film]
      - [series, book]
      - [series, video game]
      - [band, person]
      - [route, station]
      - [company, company]
    statements:
      - "{s} includes {o}"
      - "{o} is part of {s}"
      - "{o} is included in {s}"
      - "{o} is a part of {s}"
      - "{o} forms part of {s}"
    negated: "{s} does not include {o}"
    questions:
      - "What does {s} include?"
      - "What is part of {s}?"
      - "Which part does {s} have?"
      - "What is one of the parts of {s}?"
      - "What forms part of {s}?"
    plural: ["include {o}", "have {o} as a part"]
    plural_negated: "do not include {o}"
    plural_inverse: ["are part of {s}", "are included in {s}"]
    plural_by_type:
      - types: [team]
        plural: ["have fielded {o}", "have had a line-up that included {o}"]
        plural_negated: "have never fielded {o}"

  - relation: P155
    labels: [follows]
    subject_noun: entity
    object_noun: entity
    single_valued: usually
    below: sequence
    joins:
      - [film, film]
      - [episode, episode]
      - [television season, television season]
      - [television series, television series]
      - [book, book]
      - [video game, video game]
      - [album, album]
      - [race, race]
      - [event, event]
      - [team season, team season]
    statements:
      - "{s} follows {o}"
      - "{s} comes just after {o}"
      - "{s} is preceded by {o}"
      - "{o} is the predecessor of {s}"
      - "{o} comes just before {s}"
    negated: "{s} does not follow {o}"
    questions:
      - "What does {s} follow?"
      - "What does {s} come after?"
      - "By what is {s} preceded?"
      - "What is the predecessor of {s}?"
      - "What comes just before {s}?"
    plural: ["directly follow {o}", "come just after {o}"]
    plural_negated: "do not directly follow {o}"
    plural_inverse: ["directly preceded {s}", "came just before {s}"]

  - relation: P156
    labels: [followed by]
    subject_noun: entity
    object_noun: entity
    single_valued: usually
    above: sequence
    joins:
      - [film, film]
      - [episode, episode]
      - [television season, television season]
      - [television series, television series]
      - [book, book]
      - [video game, video game]
      - [album, album]
      - [race, race]
      - [event, event]
      - [team season, team season]
    statements:
      - "{s} is followed by {o}"
      - "{s} comes just before {o}"
      - "{s} precedes {o}"
      - "{o} is the successor of {s}"
      - "{o} comes just after {s}"
    negated: "{s} is not followed by {o}"
    questions:
      - "What follows {s}?"
      - "What does {s} come before?"
      - "What does {s} precede?"
      - "What is the successor of {s}?"
      - "What comes just after {s}?"
    plural: ["are directly followed by {o}", "come just before {o}"]
    plural_negated: "are not directly followed by {o}"
    plural_inverse: ["directly followed {s}", "came just after {s}"]

  - relation: P1365
    labels: [replaces]
    subject_noun: entity
    object_noun: entity
    single_valued: false
    below: sequence
    few: [subjects, objects]
    joins:
      - [country, country]
      - [region, region]
      - [organisation, organisation]
      - [company, company]
      - [institution, institution]
    statements:
      - "{s} replaced {o}"
      - "{s} took the place of {o}"
      - "{o} was replaced by {s}"
      - "{s} superseded {o}"
      - "{o} has been replaced by {s}"
    negated: "{s} did not replace {o}"
    questions:
      - "What did {s} replace?"
      - "What did {s} take the place of?"
      - "What was replaced by {s}?"
      - "What did {s} supersede?"
      - "What gave way to {s}?"
    plural: ["replaced {o}", "took the place of {o}"]
    plural_negated: "did not replace {o}"
    plural_inverse: ["were replaced by {s}", "gave way to {s}"]

  - relation: P1366
    labels: [replaced by]
    subject_noun: entity
    object_noun: entity
    single_valued: usually
    above: sequence
    few: [subjects, objects]
    joins:
      - [country, country]
      - [region, region]
      - [organisation, organisation]
      - [company, company]
      - [institution, institution]
    statements:
      - "{s} was replaced by {o}"
      - "{o} replaced {s}"
      - "{s} has been replaced by {o}"
      - "{s} was superseded by {o}"
      - "{o} took the place of {s}"
    negated: "{s} was not replaced by {o}"
    questions:
      - "What replaced {s}?"
      - "By what was {s} replaced?"
      - "To what did {s} give way?"
      - "What superseded {s}?"
      - "What took the place of {s}?"
    plural: ["were replaced by {o}", "gave way to {o}"]
    plural_negated: "were not replaced by {o}"
    plural_inverse: ["replaced {s}", "took the place of {s}"]

  - relation: P138
    labels: [named after]
    subject_noun: entity
    object_noun: entity
    single_valued: usually
    both_ways: never
    loose: true
    statements:
      - "{s} is named after {o}"
      - "{s} takes its name from {o}"
      - "the name of {s} honours {o}"
      - "{s} was named for {o}"
      - "the name of {s} comes from {o}"
    negated: "{s} is not named after {o}"
    questions:
      - "After whom or what is {s} named?"
      - "From whom or what does {s} take its name?"
      - "Whom or what does the name of {s} honour?"
      - "For whom or what was {s} named?"
      - "Where does the name of {s} come from?"
    plural: ["are named after {o}", "take their name from {o}"]
    plural_negated: "are not named after {o}"

  - relation: P2348
    labels: [time period]
    subject_noun: entity
    object_noun: period
    single_valued: usually
    statements:
      - "{s} belongs to the period {o}"
      - "the time period of {s} is {o}"
      - "{s} dates from the period {o}"
      - "{s} is associated with the era {o}"
      - "{o} is the era of {s}"
    negated: "{s} does not belong to the period {o}"
    questions:
      - "To which period does {s} belong?"
      - "What is the time period of {s}?"
      - "From which period does {s} date?"
      - "With which era is {s} associated?"
      - "What is the era of {s}?"
    plural: ["belong to the period {o}", "date from the period {o}"]
    plural_negated: "do not belong to the period {o}"
    plural_by_type:
      - types: [event]
        plural: ["took place during {o}", "were held during {o}"]
        plural_negated: "did not take place during {o}"

  - relation: P2175
    labels: [medical condition treated]
    subject_noun: drug
    object_noun: medical condition
    single_valued: false
    statements:
      - "{s} is used to treat {o}"
      - "{s} is a treatment for {o}"
      - "{o} is treated with {s}"
      - "{s} is prescribed for {o}"
      - "{s} is a drug for treating {o}"
    negated: "{s} is not used to treat {o}"
    questions:
      - "What is {s} used to treat?"
      - "For which condition is {s} a treatment?"
      - "Which condition is treated with {s}?"
      - "What is {s} prescribed for?"
      - "Against which condition is {s} given?"
    plural: ["are used to treat {o}", "are treatments for {o}"]
    plural_negated: "are not used to treat {o}"
    plural_inverse: ["are treated with {s}", "have {s} as a treatment"]

  - relation: P2176
    labels: [drug used for treatment, drug or therapy used for treatment]
    subject_noun: medical condition
    object_noun: drug
    single_valued: false
    statements:
      - "{s} is treated with {o}"
      - "{o} is used to treat {s}"
      - "{o} is a treatment for {s}"
      - "{o} is prescribed for {s}"
      - "the treatments for {s} include {o}"
    negated: "{s} is not treated with {o}"
    questions:
      - "What is {s} treated with?"
      - "Which drug is used to treat {s}?"
      - "What is a treatment for {s}?"
      - "Which drug is prescribed for {s}?"
      - "Which drug is given against {s}?"
    plural: ["are treated with {o}", "have {o} as a treatment"]
    plural_negated: "are not treated with {o}"
    plural_inverse: ["are used to treat {s}", "are treatments for {s}"]
