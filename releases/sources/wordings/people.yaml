# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P19
    labels: [place of birth, birthplace, birth place]
    subject_noun: person
    object_noun: place
    single_valued: true
    joins: [[person, city], [person, region], [person, country]]
    statements:
      - "{s} was born in {o}"
      - "the birthplace of {s} is {o}"
      - "{o} is the place where {s} was born"
      - "the place of birth of {s} is {o}"
      - "{o} is the birthplace of {s}"
    negated: "{s} was not born in {o}"
    questions:
      - "Where was {s} born?"
      - "What is the birthplace of {s}?"
      - "In which place was {s} born?"
      - "What is the place of birth of {s}?"
      - "Which place is the birthplace of {s}?"
    plural: ["were born in {o}", "have {o} as their birthplace"]
    plural_negated: "were not born in {o}"

  - relation: P20
    labels: [place of death, death place]
    subject_noun: person
    object_noun: place
    single_valued: true
    statements:
      - "{s} died in {o}"
      - "the place of death of {s} is {o}"
      - "{o} is the place where {s} died"
      - "{s} passed away in {o}"
      - "the death of {s} took place in {o}"
    negated: "{s} did not die in {o}"
    questions:
      - "Where did {s} die?"
      - "What is the place of death of {s}?"
      - "In which place did {s} die?"
      - "Where did {s} pass away?"
      - "Where did the life of {s} end?"
    plural: ["died in {o}", "have {o} as their place of death"]
    plural_negated: "did not die in {o}"

  - relation: P27
    labels: [country of citizenship, citizenship, nationality]
    subject_noun: person
    object_noun: country
    single_valued: usually
    few: [objects]
    joins: [[person, country]]
    statements:
      - "{s} is a citizen of {o}"
      - "{s} holds citizenship of {o}"
      - "the country of citizenship of {s} is {o}"
      - "{s} is a national of {o}"
      - "{s} has citizenship in {o}"
    negated: "{s} is not a citizen of {o}"
    questions:
      - "Which country is {s} a citizen of?"
      - "What is the country of citizenship of {s}?"
      - "Of which country is {s} a national?"
      - "In which country does {s} hold citizenship?"
      - "Of which country is {s} a citizen?"
    plural: ["are or were citizens of {o}", "have held citizenship of {o}"]
    plural_negated: "have never been citizens of {o}"
    plural_inverse: ["have had {s} as a citizen", "have counted {s} among their citizens"]

  - relation: P1412
    labels: ["languages spoken, written or signed", languages spoken]
    subject_noun: person
    object_noun: language
    single_valued: false
    statements:
      - "{s} speaks {o}"
      - "{s} can communicate in {o}"
      - "{s} can speak {o}"
      - "{s} is fluent in {o}"
      - "{s} is a speaker of {o}"
    negated: "{s} does not speak {o}"
    questions:
      - "Which language does {s} speak?"
      - "In which language can {s} communicate?"
      - "What language is spoken by {s}?"
      - "Which language does {s} have a command of?"
      - "Which language does {s} know?"
    plural: ["speak or spoke {o}", "can or could communicate in {o}"]
    plural_negated: "have never spoken {o}"
    plural_inverse: ["are or were spoken by {s}", "have been used by {s}"]

  - relation: P103
    labels: [native language]
    subject_noun: person
    object_noun: language
    single_valued: usually
    statements:
      - "{s} is a native speaker of {o}"
      - "the native language of {s} is {o}"
      - "{s} grew up speaking {o}"
      - "{o} is the mother tongue of {s}"
      - "the first language of {s} is {o}"
    negated: "{s} is not a native speaker of {o}"
    questions:
      - "What is the native language of {s}?"
      - "Which language did {s} grow up speaking?"
      - "What is the mother tongue of {s}?"
      - "Of which language is {s} a native speaker?"
      - "What is the first language of {s}?"
    plural: ["have {o} as a native language", "grew up speaking {o}"]
    plural_negated: "do not have {o} as a native language"

  - relation: P6886
    labels: [writing language]
    subject_noun: person
    object_noun: language
    single_valued: false
    statements:
      - "{s} writes in {o}"
      - "{s} uses {o} for writing"
      - "{o} is the language in which {s} writes"
      - "the writings of {s} are in {o}"
      - "{s} writes in the {o} language"
    negated: "{s} does not write in {o}"
    questions:
      - "In which language does {s} write?"
      - "What is the writing language of {s}?"
      - "Which language does {s} use for writing?"
      - "In which language are the writings of {s}?"
      - "What language does {s} write in?"
    plural: ["have written in {o}", "have used {o} as a writing language"]
    plural_negated: "have never written in {o}"

  - relation: P106
    labels: [occupation]
    subject_noun: person
    object_noun: occupation
    single_valued: false
    statements:
      - "{s}'s occupations include {o}"
      - "one occupation of {s} is {o}"
      - "{s}'s jobs include {o}"
      - "{s}'s professions include {o}"
      - "one profession of {s} is {o}"
    negated: "{s}'s occupations do not include {o}"
    questions:
      - "What is the occupation of {s}?"
      - "What does {s} do for a living?"
      - "What is the profession of {s}?"
      - "Which occupation does {s} have?"
      - "What job does {s} have?"
    plural: ["have worked as a {o}", "have been a {o} by profession"]
    plural_negated: "have never worked as a {o}"

  - relation: P69
    labels: [educated at, alma mater]
    subject_noun: person
    object_noun: institution
    single_valued: false
    few: [objects]
    statements:
      - "{s} was educated at {o}"
      - "{s} studied at {o}"
      - "{s} attended {o}"
      - "{s} went to {o}"
      - "{s} was a student at {o}"
    negated: "{s} was not educated at {o}"
    questions:
      - "Where was {s} educated?"
      - "At which institution did {s} study?"
      - "Which institution did {s} attend?"
      - "What is the alma mater of {s}?"
      - "Where was {s} a student?"
    plural: ["were educated at {o}", "studied at {o}"]
    plural_negated: "were not educated at {o}"
    plural_inverse: ["educated {s}", "had {s} as a student"]

  - relation: P108
    labels: [employer]
    subject_noun: person
    object_noun: organisation
    single_valued: usually
    both_ways: never
    few: [objects]
    joins: [[person, company], [person, institution], [person, university], [person, organisation]]
    statements:
      - "{s} works for {o}"
      - "{s} is employed by {o}"
      - "{o} employs {s}"
      - "the employer of {s} is {o}"
      - "{s} is on the staff of {o}"
    negated: "{s} does not work for {o}"
    questions:
      - "Who does {s} work for?"
      - "Who employs {s}?"
      - "What is the employer of {s}?"
      - "By which organisation is {s} employed?"
      - "For which organisation does {s} work?"
    plural: ["have worked for {o}", "have been employed by {o}"]
    plural_negated: "have never worked for {o}"
    plural_inverse: ["have employed {s}", "have had {s} on their staff"]

  - relation: P937
    labels: [work location]
    subject_noun: person
    object_noun: place
    single_valued: false
    statements:
      - "{s} worked in {o}"
      - "{o} is a place of work of {s}"
      - "{o} is a place where {s} worked"
      - "{s} was professionally active in {o}"
      - "{s} had a workplace in {o}"
    negated: "{s} did not work in {o}"
    questions:
      - "Where did {s} work?"
      - "What is the work location of {s}?"
      - "In which place did {s} work?"
      - "Where was {s} professionally active?"
      - "In which place did {s} have a workplace?"
    plural: ["have worked in {o}", "have been professionally active in {o}"]
    plural_negated: "have never worked in {o}"
    plural_inverse: ["were work locations of {s}", "were places of work for {s}"]

  - relation: P551
    labels: [residence]
    subject_noun: person
    object_noun: place
    single_valued: usually
    few: [objects]
    statements:
      - "{s} lives in {o}"
      - "{s} resides in {o}"
      - "the residence of {s} is {o}"
      - "{s} is a resident of {o}"
      - "{o} is home to {s}"
    negated: "{s} does not live in {o}"
    questions:
      - "Where does {s} live?"
      - "Where does {s} reside?"
      - "What is the place of residence of {s}?"
      - "Of which place is {s} a resident?"
      - "Which place is home to {s}?"
    plural: ["have lived in {o}", "have been residents of {o}"]
    plural_negated: "have never lived in {o}"
    plural_inverse: ["have been home to {s}", "have had {s} as a resident"]

  - relation: P119
    labels: [place of burial]
    subject_noun: person
    object_noun: place
    single_valued: true
    statements:
      - "{s} is buried in {o}"
      - "the burial place of {s} is {o}"
      - "{s} was laid to rest in {o}"
      - "the grave of {s} is in {o}"
      - "{s} was interred in {o}"
    negated: "{s} is not buried in {o}"
    questions:
      - "Where is {s} buried?"
      - "What is the burial place of {s}?"
      - "Where was {s} laid to rest?"
      - "Where is the grave of {s}?"
      - "Where was {s} interred?"
    plural: ["are buried in {o}", "were laid to rest in {o}"]
    plural_negated: "are not buried in {o}"

  - relation: P509
    labels: [cause of death]
    subject_noun: person
    object_noun: cause of death
    single_valued: true
    statements:
      - "{s} died of {o}"
      - "the cause of death of {s} was {o}"
      - "{o} caused the death of {s}"
      - "{s} died as a result of {o}"
      - "the death of {s} was due to {o}"
    negated: "{s} did not die of {o}"
    questions:
      - "What did {s} die of?"
      - "What was the cause of death of {s}?"
      - "What caused the death of {s}?"
      - "As a result of what did {s} die?"
      - "What was the death of {s} due to?"
    plural: ["died of {o}", "lost their lives to {o}"]
    plural_negated: "did not die of {o}"

  - relation: P1050
    labels: [medical condition]
    subject_noun: person
    object_noun: medical condition
    single_valued: false
    statements:
      - "{s} suffers from {o}"
      - "{s} has the medical condition {o}"
      - "{s} is affected by {o}"
      - "{o} affects {s}"
      - "{s} lives with {o}"
    negated: "{s} does not suffer from {o}"
    questions:
      - "What does {s} suffer from?"
      - "Which medical condition does {s} have?"
      - "Which condition affects {s}?"
      - "By which condition is {s} affected?"
      - "Which condition does {s} live with?"
    plural: ["have suffered from {o}", "have been affected by {o}"]
    plural_negated: "have never suffered from {o}"

  - relation: P140
    labels: [religion, religion or worldview]
    subject_noun: person
    object_noun: religion
    single_valued: usually
    joins: [[person, religion]]
    statements:
      - "{s} adheres to {o}"
      - "the religion of {s} is {o}"
      - "{s} practises {o}"
      - "{s} is an adherent of {o}"
      - "the faith of {s} is {o}"
    negated: "{s} does not adhere to {o}"
    questions:
      - "What is the religion of {s}?"
      - "Which religion does {s} follow?"
      - "To which religion does {s} adhere?"
      - "What is the faith of {s}?"
      - "Of which religion is {s} an adherent?"
    plural: ["have {o} as their religion", "are adherents of {o}"]
    plural_negated: "do not have {o} as their religion"

  - relation: P172
    labels: [ethnic group]
    subject_noun: person
    object_noun: ethnic group
    single_valued: usually
    statements:
      - "{s} belongs to the ethnic group {o}"
      - "the ethnic group of {s} is {o}"
      - "{s} is a member of the ethnic group {o}"
      - "the ethnicity of {s} is {o}"
      - "{o} is the ethnic group of {s}"
    negated: "{s} does not belong to the ethnic group {o}"
    questions:
      - "To which ethnic group does {s} belong?"
      - "What is the ethnic group of {s}?"
      - "What is the ethnicity of {s}?"
      - "Of which ethnic group is {s} a member?"
      - "Which ethnic group is {s} part of?"
    plural: ["belong to the ethnic group {o}", "have {o} as their ethnic group"]
    plural_negated: "do not belong to the ethnic group {o}"

  - relation: P102
    labels: [member of political party]
    subject_noun: person
    object_noun: political party
    single_valued: usually
    statements:
      - "{s} is a member of {o}"
      - "the political party of {s} is {o}"
      - "{s} belongs to {o}"
      - "{s} is politically affiliated with {o}"
      - "{o} counts {s} as a member"
    negated: "{s} is not a member of {o}"
    questions:
      - "Of which political party is {s} a member?"
      - "What is the political party of {s}?"
      - "To which party does {s} belong?"
      - "With which party is {s} affiliated?"
      - "Which party counts {s} among its members?"
    plural: ["have been members of {o}", "have belonged to {o}"]
    plural_negated: "have never been members of {o}"

  - relation: P39
    labels: [position held]
    subject_noun: person
    object_noun: position
    single_valued: false
    statements:
      - "{s} held the position of {o}"
      - "{s} served as {o}"
      - "{s} held office as {o}"
      - "the position of {o} was held by {s}"
      - "{s} occupied the post of {o}"
    negated: "{s} did not hold the position of {o}"
    questions:
      - "Which position did {s} hold?"
      - "In which position did {s} serve?"
      - "Which office did {s} hold?"
      - "What position was held by {s}?"
      - "Which post did {s} occupy?"
    plural: ["have held the position of {o}", "have served as {o}"]
    plural_negated: "have never held the position of {o}"

  - relation: P97
    labels: [noble title]
    subject_noun: person
    object_noun: title
    single_valued: false
    statements:
      - "{s} holds the title of {o}"
      - "the noble titles of {s} include {o}"
      - "{s} bears the title of {o}"
      - "{s} is titled {o}"
      - "the title of {o} belongs to {s}"
    negated: "{s} does not hold the title of {o}"
    questions:
      - "Which noble title does {s} hold?"
      - "What is the noble title of {s}?"
      - "Which title does {s} bear?"
      - "How is {s} titled?"
      - "Which noble title belongs to {s}?"
    plural: ["have held the title of {o}", "have borne the noble title {o}"]
    plural_negated: "have never held the title of {o}"

  - relation: P101
    labels: [field of work]
    subject_noun: person
    object_noun: field
    single_valued: false
    statements:
      - "{s} works in the field of {o}"
      - "the fields of work of {s} include {o}"
      - "{s} specialises in {o}"
      - "{s} is active in the field of {o}"
      - "{o} is a speciality of {s}"
    negated: "{s} does not work in the field of {o}"
    questions:
      - "In which field does {s} work?"
      - "What is the field of work of {s}?"
      - "What does {s} specialise in?"
      - "In which field is {s} active?"
      - "What is the speciality of {s}?"
    plural: ["have worked in the field of {o}", "have specialised in {o}"]
    plural_negated: "have never worked in the field of {o}"

  - relation: P1303
    labels: [instrument]
    subject_noun: person
    object_noun: instrument
    single_valued: false
    statements:
      - "{s} plays the {o}"
      - "the instruments of {s} include the {o}"
      - "{s} performs on the {o}"
      - "the {o} is an instrument that {s} plays"
      - "{s} is a player of the {o}"
    negated: "{s} does not play the {o}"
    questions:
      - "Which instrument does {s} play?"
      - "What is the instrument of {s}?"
      - "On which instrument does {s} perform?"
      - "What instrument is played by {s}?"
      - "With which instrument does {s} make music?"
    plural: ["have played the {o}", "have performed on the {o}"]
    plural_negated: "have never played the {o}"

  - relation: P135
    labels: [movement]
    subject_noun: person
    object_noun: movement
    single_valued: false
    statements:
      - "{s} is associated with the movement {o}"
      - "{s} belongs to the movement {o}"
      - "the movements of {s} include {o}"
      - "{s} is a representative of {o}"
      - "{s} is part of the movement {o}"
    negated: "{s} is not associated with the movement {o}"
    questions:
      - "With which movement is {s} associated?"
      - "To which movement does {s} belong?"
      - "What is the movement of {s}?"
      - "Of which movement is {s} a representative?"
      - "Which movement is {s} part of?"
    plural: ["are associated with {o}", "belong to the movement {o}"]
    plural_negated: "are not associated with {o}"

  - relation: P737
    labels: [influenced by]
    subject_noun: person
    object_noun: person
    single_valued: false
    loose: true
    statements:
      - "{s} was influenced by {o}"
      - "{o} influenced {s}"
      - "{s} drew inspiration from {o}"
      - "{o} had an influence on {s}"
      - "{o} was an influence on {s}"
    negated: "{s} was not influenced by {o}"
    questions:
      - "Who influenced {s}?"
      - "By whom was {s} influenced?"
      - "From whom did {s} draw inspiration?"
      - "Who had an influence on {s}?"
      - "Who was an influence on {s}?"
    plural: ["were influenced by {o}", "drew inspiration from {o}"]
    plural_negated: "were not influenced by {o}"
    plural_inverse: ["influenced {s}", "had an influence on {s}"]

  - relation: P1066
    labels: [student of]
    subject_noun: person
    object_noun: person
    single_valued: false
    below: teaching
    few: [subjects, objects]
    statements:
      - "{s} was a student of {o}"
      - "{s} studied under {o}"
      - "{o} taught {s}"
      - "{o} was a teacher of {s}"
      - "{s} was a pupil of {o}"
    negated: "{s} was not a student of {o}"
    questions:
      - "Whose student was {s}?"
      - "Under whom did {s} study?"
      - "Who taught {s}?"
      - "Who was the teacher of {s}?"
      - "Whose pupil was {s}?"
    plural: ["were students of {o}", "studied under {o}"]
    plural_negated: "were not students of {o}"
    plural_inverse: ["taught {s}", "were teachers of {s}"]

  - relation: P802
    labels: [student]
    subject_noun: person
    object_noun: person
    single_valued: false
    above: teaching
    few: [subjects, objects]
    statements:
      - "{s} taught {o}"
      - "{o} was a student of {s}"
      - "{o} studied under {s}"
      - "{s} was a teacher of {o}"
      - "{o} was a pupil of {s}"
    negated: "{s} did not teach {o}"
    questions:
      - "Whom did {s} teach?"
      - "Who was a student of {s}?"
      - "Who studied under {s}?"
      - "Whose teacher was {s}?"
      - "Who was a pupil of {s}?"
    plural: ["taught {o}", "were teachers of {o}"]
    plural_negated: "did not teach {o}"
    plural_inverse: ["were students of {s}", "studied under {s}"]

  - relation: P184
    labels: [doctoral advisor]
    subject_noun: person
    object_noun: person
    single_valued: usually
    below: teaching
    few: [subjects]
    statements:
      - "{s} wrote a doctoral thesis under {o}"
      - "the doctoral advisor of {s} was {o}"
      - "{o} supervised the doctorate of {s}"
      - "{s} was a doctoral student of {o}"
      - "{s} earned a doctorate under {o}"
    negated: "{s} did not write a doctoral thesis under {o}"
    questions:
      - "Who was the doctoral advisor of {s}?"
      - "Who supervised the doctorate of {s}?"
      - "Under whom did {s} write a doctoral thesis?"
      - "Whose doctoral student was {s}?"
      - "Under whom did {s} earn a doctorate?"
    plural: ["were doctoral students of {o}", "had {o} as their doctoral advisor"]
    plural_negated: "were not doctoral students of {o}"

  - relation: P185
    labels: [doctoral student]
    subject_noun: person
    object_noun: person
    single_valued: false
    above: teaching
    few: [subjects, objects]
    statements:
      - "{s} supervised the doctorate of {o}"
      - "{o} was a doctoral student of {s}"
      - "{s} was the doctoral advisor of {o}"
      - "{o} earned a doctorate under {s}"
      - "{o} wrote a doctoral thesis under {s}"
    negated: "{s} did not supervise the doctorate of {o}"
    questions:
      - "Whose doctorate did {s} supervise?"
      - "Who was a doctoral student of {s}?"
      - "Whose doctoral advisor was {s}?"
      - "Who earned a doctorate under {s}?"
      - "Who wrote a doctoral thesis under {s}?"
    plural: ["supervised the doctorate of {o}", "were doctoral advisors of {o}"]
    plural_negated: "did not supervise the doctorate of {o}"
    plural_inverse: ["were doctoral students of {s}", "earned a doctorate under {s}"]

  - relation: P1598
    labels: [consecrator]
    subject_noun: person
    object_noun: person
    single_valued: false
    both_ways: never
    statements:
      - "{s} was consecrated by {o}"
      - "{o} consecrated {s}"
      - "{o} was a consecrator of {s}"
      - "{s} was made a bishop by {o}"
      - "{s} received consecration from {o}"
    negated: "{s} was not consecrated by {o}"
    questions:
      - "Who consecrated {s}?"
      - "By whom was {s} consecrated?"
      - "Who was a consecrator of {s}?"
      - "Who made {s} a bishop?"
      - "From whom did {s} receive consecration?"
    plural: ["were consecrated by {o}", "received consecration from {o}"]
    plural_negated: "were not consecrated by {o}"
