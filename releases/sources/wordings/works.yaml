# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P57
    labels: [director]
    subject_noun: film
    object_noun: person
    single_valued: usually
    few: [subjects]
    odd_for: [series]
    joins: [[film, person], [episode, person], [television series, person], [series, person], [video game, person]]
    statements:
      - "{s} was directed by {o}"
      - "{o} directed {s}"
      - "the director of {s} is {o}"
      - "{o} is the director of {s}"
      - "{s} was made under the direction of {o}"
    negated: "{s} was not directed by {o}"
    questions:
      - "Who directed {s}?"
      - "Who is the director of {s}?"
      - "By whom was {s} directed?"
      - "Under whose direction was {s} made?"
      - "Which person directed {s}?"
    plural: ["were directed by {o}", "have {o} as their director"]
    plural_negated: "were not directed by {o}"
    plural_inverse: ["directed {s}", "are credited as directors of {s}"]

  - relation: P161
    labels: [cast member]
    subject_noun: film
    object_noun: person
    single_valued: false
    few: [subjects, objects]
    loose: true
    statements:
      - "{s} features {o}"
      - "{o} acted in {s}"
      - "{o} is a cast member of {s}"
      - "the cast of {s} includes {o}"
      - "{o} has a role in {s}"
    negated: "{s} does not feature {o}"
    questions:
      - "Who acted in {s}?"
      - "Who is a cast member of {s}?"
      - "Whom does the cast of {s} include?"
      - "Who has a role in {s}?"
      - "Which actor does {s} feature?"
    plural: ["feature {o}", "have {o} in their cast"]
    plural_negated: "do not feature {o}"
    plural_inverse: ["acted in {s}", "are cast members of {s}"]

  - relation: P725
    labels: [voice actor]
    subject_noun: work
    object_noun: person
    single_valued: false
    few: [subjects, objects]
    statements:
      - "{s} features the voice of {o}"
      - "{o} is a voice actor for {s}"
      - "{o} did voice work for {s}"
      - "the voice cast of {s} includes {o}"
      - "{o} had a voice role in {s}"
    negated: "{s} does not feature the voice of {o}"
    questions:
      - "Who is a voice actor for {s}?"
      - "Whose voice does {s} feature?"
      - "Who did voice work for {s}?"
      - "Whom does the voice cast of {s} include?"
      - "Who lent a voice to {s}?"
    plural: ["feature the voice of {o}", "have {o} as a voice actor"]
    plural_negated: "do not feature the voice of {o}"
    plural_inverse: ["did voice work for {s}", "are in the voice cast of {s}"]

  - relation: P58
    labels: [screenwriter]
    subject_noun: film
    object_noun: person
    single_valued: false
    few: [subjects]
    statements:
      - "{s} was scripted by {o}"
      - "{o} wrote the screenplay of {s}"
      - "{s} credits {o} as a screenwriter"
      - "the script of {s} is by {o}"
      - "{o} is credited as a writer of {s}"
    negated: "{s} was not scripted by {o}"
    questions:
      - "Who wrote the screenplay of {s}?"
      - "Who is the screenwriter of {s}?"
      - "By whom was {s} scripted?"
      - "Who is credited as a writer of {s}?"
      - "Who wrote the script of {s}?"
    plural: ["were written by {o}", "have a screenplay by {o}"]
    plural_negated: "were not written by {o}"
    plural_inverse: ["wrote the script of {s}", "are credited as screenwriters of {s}"]

  - relation: P162
    labels: [producer]
    subject_noun: film
    object_noun: person
    single_valued: false
    few: [subjects]
    statements:
      - "{s} was produced by {o}"
      - "{o} produced {s}"
      - "the producers of {s} include {o}"
      - "{o} is a producer of {s}"
      - "{o} is credited with producing {s}"
    negated: "{s} was not produced by {o}"
    questions:
      - "Who produced {s}?"
      - "Who is the producer of {s}?"
      - "By whom was {s} produced?"
      - "Who is credited with producing {s}?"
      - "Which person produced {s}?"
    plural: ["were produced by {o}", "have {o} as a producer"]
    plural_negated: "were not produced by {o}"
    plural_inverse: ["produced {s}", "are credited as producers of {s}"]

  - relation: P1431
    labels: [executive producer]
    subject_noun: film
    object_noun: person
    single_valued: false
    statements:
      - "{s} has {o} as an executive producer"
      - "{o} is an executive producer of {s}"
      - "the executive producers of {s} include {o}"
      - "{o} served as executive producer on {s}"
      - "{s} credits {o} as executive producer"
    negated: "{s} does not have {o} as an executive producer"
    questions:
      - "Who is the executive producer of {s}?"
      - "Who served as executive producer on {s}?"
      - "Whom does {s} credit as executive producer?"
      - "Whom does {s} have as an executive producer?"
      - "Which person was executive producer of {s}?"
    plural: ["have {o} as an executive producer", "credit {o} as executive producer"]
    plural_negated: "do not have {o} as an executive producer"
    plural_inverse: ["were executive producers of {s}", "are credited as executive producers of {s}"]

  - relation: P86
    labels: [composer]
    subject_noun: work
    object_noun: person
    single_valued: usually
    statements:
      - "{s} has music by {o}"
      - "{o} composed the music of {s}"
      - "the composer of {s} is {o}"
      - "{s} was scored by {o}"
      - "the music of {s} was written by {o}"
    negated: "{s} does not have music by {o}"
    questions:
      - "Who composed the music of {s}?"
      - "Who is the composer of {s}?"
      - "By whom was {s} scored?"
      - "Who wrote the music of {s}?"
      - "Whose music does {s} have?"
    plural: ["have music by {o}", "were scored by {o}"]
    plural_negated: "do not have music by {o}"

  - relation: P1040
    labels: [film editor]
    subject_noun: film
    object_noun: person
    single_valued: usually
    few: [subjects]
    statements:
      - "{s} was edited by {o}"
      - "{o} edited {s}"
      - "the editor of {s} is {o}"
      - "{o} is the film editor of {s}"
      - "{o} was the editor on {s}"
    negated: "{s} was not edited by {o}"
    questions:
      - "Who edited {s}?"
      - "Who is the film editor of {s}?"
      - "By whom was {s} edited?"
      - "Who did the editing of {s}?"
      - "Which person edited {s}?"
    plural: ["were edited by {o}", "have {o} as their film editor"]
    plural_negated: "were not edited by {o}"

  - relation: P344
    labels: [director of photography]
    subject_noun: film
    object_noun: person
    single_valued: usually
    few: [subjects]
    statements:
      - "the cinematographer of {s} is {o}"
      - "{o} is the cinematographer of {s}"
      - "the director of photography of {s} is {o}"
      - "{o} did the cinematography of {s}"
      - "the cinematography of {s} is by {o}"
    negated: "the cinematographer of {s} is not {o}"
    questions:
      - "Who was the cinematographer on {s}?"
      - "Who is the cinematographer of {s}?"
      - "Who is the director of photography of {s}?"
      - "Who was the director of photography on {s}?"
      - "Who did the cinematography of {s}?"
    plural: ["were shot by {o}", "have {o} as their director of photography"]
    plural_negated: "were not shot by {o}"

  - relation: P272
    labels: [production company]
    subject_noun: film
    object_noun: company
    single_valued: usually
    few: [objects]
    joins: [[film, company], [television series, company], [episode, company]]
    statements:
      - "{s} was made by {o}"
      - "the production company of {s} is {o}"
      - "{s} is a production of {o}"
      - "{o} is the studio behind {s}"
      - "{o} is the production company of {s}"
    negated: "{s} was not made by {o}"
    questions:
      - "Which company made {s}?"
      - "What is the production company of {s}?"
      - "Of which company is {s} a production?"
      - "Which studio is behind {s}?"
      - "Which company produced {s}?"
    plural: ["were produced by {o}", "have {o} as a production company"]
    plural_negated: "were not produced by {o}"
    plural_inverse: ["produced {s}", "are credited as production companies of {s}"]

  - relation: P750
    labels: [distributor, distributed by]
    subject_noun: film
    object_noun: company
    single_valued: usually
    joins: [[film, company], [television series, company], [video game, company]]
    statements:
      - "{s} was distributed by {o}"
      - "{o} distributed {s}"
      - "the distributor of {s} is {o}"
      - "{s} was released by {o}"
      - "{o} handled the distribution of {s}"
    negated: "{s} was not distributed by {o}"
    questions:
      - "Who distributed {s}?"
      - "What is the distributor of {s}?"
      - "By which company was {s} distributed?"
      - "Which company released {s}?"
      - "Who handled the distribution of {s}?"
    plural: ["were distributed by {o}", "have {o} as a distributor"]
    plural_negated: "were not distributed by {o}"
    plural_inverse: ["distributed {s}", "handled the distribution of {s}"]

  - relation: P449
    labels: [original network, original broadcaster]
    subject_noun: television series
    object_noun: network
    single_valued: true
    statements:
      - "{s} first aired on {o}"
      - "the original network of {s} is {o}"
      - "{o} first broadcast {s}"
      - "{s} premiered on {o}"
      - "{s} was originally shown on {o}"
    negated: "{s} did not first air on {o}"
    questions:
      - "On which network did {s} first air?"
      - "What is the original network of {s}?"
      - "Which network first broadcast {s}?"
      - "On which network did {s} premiere?"
      - "On which network was {s} originally shown?"
    plural: ["first aired on {o}", "were originally broadcast by {o}"]
    plural_negated: "did not first air on {o}"

  - relation: P495
    labels: [country of origin]
    subject_noun: work
    object_noun: country
    single_valued: usually
    joins:
      - [film, country]
      - [episode, country]
      - [television series, country]
      - [television season, country]
      - [series, country]
      - [book, country]
      - [video game, country]
      - [album, country]
      - [song, country]
      - [work, country]
    statements:
      - "{s} comes from {o}"
      - "the country of origin of {s} is {o}"
      - "{s} originated in {o}"
      - "{s} was created in {o}"
      - "{o} is the country where {s} originated"
    negated: "{s} does not come from {o}"
    questions:
      - "What is the country of origin of {s}?"
      - "Which country does {s} come from?"
      - "In which country did {s} originate?"
      - "In which country was {s} created?"
      - "Which country is {s} from?"
    plural: ["come from {o}", "have {o} as a country of origin"]
    plural_negated: "do not come from {o}"
    plural_inverse: ["are countries of origin of {s}", "count as a country of origin of {s}"]

  - relation: P364
    labels: [original language of film or TV show]
    subject_noun: film
    object_noun: language
    single_valued: usually
    statements:
      - "{s} was originally made in {o}"
      - "the original language of {s} is {o}"
      - "the original dialogue of {s} is in {o}"
      - "{o} is the original language of {s}"
      - "the original version of {s} is in {o}"
    negated: "{s} was not originally made in {o}"
    questions:
      - "What is the original language of {s}?"
      - "In which language was {s} originally made?"
      - "In which language is the original dialogue of {s}?"
      - "In which language is the original version of {s}?"
      - "Which language was {s} first made in?"
    plural: ["were originally made in {o}", "have {o} as an original language"]
    plural_negated: "were not originally made in {o}"

  - relation: P407
    labels: [language of work or name]
    subject_noun: work
    object_noun: language
    single_valued: usually
    joins: [[book, language], [work, language], [video game, language], [song, language], [album, language]]
    statements:
      - "the language of {s} is {o}"
      - "{o} is the language used in {s}"
      - "the text of {s} is in {o}"
      - "{o} is the language of {s}"
      - "{s} was written in {o}"
    only_for:
      - types: [book, song]
        templates: ["{s} was written in {o}"]
    negated: "the language of {s} is not {o}"
    questions:
      - "In which language is {s} written?"
      - "What is the language of {s}?"
      - "In which language is the text of {s}?"
      - "Which language was {s} written in?"
      - "What language is {s} in?"
    plural: ["are in {o}", "have {o} as their language"]
    plural_negated: "are not in {o}"

  - relation: P840
    labels: [narrative location]
    subject_noun: work
    object_noun: place
    single_valued: false
    statements:
      - "{s} is set in {o}"
      - "the story of {s} takes place in {o}"
      - "{o} is a setting of {s}"
      - "the action of {s} unfolds in {o}"
      - "the settings of {s} include {o}"
    negated: "{s} is not set in {o}"
    questions:
      - "Where is {s} set?"
      - "Where does the story of {s} take place?"
      - "What is the setting of {s}?"
      - "Where does the action of {s} unfold?"
      - "What is the narrative location of {s}?"
    plural: ["are set in {o}", "take place in {o}"]
    plural_negated: "are not set in {o}"
    plural_inverse: ["are settings of {s}", "appear as locations in the story of {s}"]

  - relation: P915
    labels: [filming location]
    subject_noun: film
    object_noun: place
    single_valued: false
    statements:
      - "{s} was filmed in {o}"
      - "{s} was shot in {o}"
      - "{o} is a filming location of {s}"
      - "filming for {s} took place in {o}"
      - "scenes of {s} were shot in {o}"
    negated: "{s} was not filmed in {o}"
    questions:
      - "Where was {s} filmed?"
      - "Where was {s} shot?"
      - "What is a filming location of {s}?"
      - "Where did filming for {s} take place?"
      - "In which place were scenes of {s} shot?"
    plural: ["were filmed in {o}", "have scenes shot in {o}"]
    plural_negated: "were not filmed in {o}"
    plural_inverse: ["were filming locations of {s}", "were used for shooting {s}"]

  - relation: P136
    labels: [genre]
    subject_noun: work
    object_noun: genre
    single_valued: false
    joins:
      - [film, genre]
      - [series, genre]
      - [television series, genre]
      - [video game, genre]
      - [book, genre]
      - [album, genre]
      - [song, genre]
      - [work, genre]
    statements:
      - "the genres of {s} include {o}"
      - "{s} is associated with the genre {o}"
      - "{s} belongs to the genre {o}"
      - "{s} is classed under the genre {o}"
      - "{s} falls into the genre {o}"
    negated: "the genre of {s} is not {o}"
    questions:
      - "What is the genre of {s}?"
      - "With which genre is {s} associated?"
      - "To which genre does {s} belong?"
      - "Under which genre is {s} classed?"
      - "Which genre describes {s}?"
    plural: ["belong to the genre {o}", "are classed under the genre {o}"]
    plural_negated: "do not belong to the genre {o}"

  - relation: P50
    labels: [author]
    subject_noun: book
    object_noun: person
    single_valued: usually
    few: [subjects]
    statements:
      - "{s} was written by {o}"
      - "{o} wrote {s}"
      - "the author of {s} is {o}"
      - "{o} is the author of {s}"
      - "{s} is a work by {o}"
    negated: "{s} was not written by {o}"
    questions:
      - "Who wrote {s}?"
      - "Who is the author of {s}?"
      - "By whom was {s} written?"
      - "Whose work is {s}?"
      - "Which person wrote {s}?"
    plural: ["were written by {o}", "have {o} as their author"]
    plural_negated: "were not written by {o}"
    plural_inverse: ["wrote {s}", "are authors of {s}"]

  - relation: P170
    labels: [creator]
    subject_noun: work
    object_noun: person
    single_valued: usually
    loose: true
    statements:
      - "{s} was created by {o}"
      - "{o} created {s}"
      - "the creator of {s} is {o}"
      - "{s} is a creation of {o}"
      - "{s} is the work of {o}"
    negated: "{s} was not created by {o}"
    questions:
      - "Who created {s}?"
      - "Who is the creator of {s}?"
      - "By whom was {s} created?"
      - "Whose creation is {s}?"
      - "Whose work is {s}?"
    plural: ["were created by {o}", "are the work of {o}"]
    plural_negated: "were not created by {o}"

  - relation: P175
    labels: [performer]
    subject_noun: work
    object_noun: performer
    single_valued: false
    joins: [[character, person], [song, person], [album, person], [song, band], [album, band]]
    statements:
      - "{s} is performed by {o}"
      - "{o} performed {s}"
      - "{s} is played by {o}"
      - "{o} plays the role of {s}"
      - "the performers of {s} include {o}"
    only_for:
      - types: [character]
        templates:
          - "{s} is played by {o}"
          - "{o} plays the role of {s}"
      - types: [song, album]
        templates:
          - "{s} is performed by {o}"
          - "{o} performed {s}"
          - "the performers of {s} include {o}"
    negated: "{s} is not performed by {o}"
    questions:
      - "Who performed {s}?"
      - "Who is the performer of {s}?"
      - "By whom was {s} performed?"
      - "Which artist performed {s}?"
      - "Who gave a performance of {s}?"
    plural: ["were performed by {o}", "have {o} as a performer"]
    plural_negated: "were not performed by {o}"

  - relation: P800
    labels: [notable work]
    subject_noun: person
    object_noun: work
    single_valued: false
    few: [objects]
    statements:
      - "{s} is known for {o}"
      - "{o} is a notable work of {s}"
      - "the notable works of {s} include {o}"
      - "{s} is noted for the work {o}"
      - "{o} is among the major works of {s}"
    negated: "{s} is not known for {o}"
    questions:
      - "For which work is {s} known?"
      - "What is a notable work of {s}?"
      - "For which work is {s} noted?"
      - "What is among the major works of {s}?"
      - "Which work made {s} notable?"
    plural: ["are known for {o}", "count {o} among their notable works"]
    plural_negated: "are not known for {o}"
    plural_inverse: ["are notable works of {s}", "are among the major works of {s}"]

  - relation: P123
    labels: [publisher]
    subject_noun: work
    object_noun: publisher
    single_valued: usually
    statements:
      - "{s} was published by {o}"
      - "{o} published {s}"
      - "the publisher of {s} is {o}"
      - "{s} was brought out by {o}"
      - "{o} is the publisher of {s}"
    negated: "{s} was not published by {o}"
    questions:
      - "Who published {s}?"
      - "What is the publisher of {s}?"
      - "By whom was {s} published?"
      - "Who brought out {s}?"
      - "Which publisher issued {s}?"
    plural: ["were published by {o}", "have {o} as their publisher"]
    plural_negated: "were not published by {o}"

  - relation: P264
    labels: [record label]
    subject_noun: musician
    object_noun: record label
    single_valued: false
    few: [objects]
    statements:
      - "{s} is signed to {o}"
      - "the record labels of {s} include {o}"
      - "{s} records for {o}"
      - "{o} releases the music of {s}"
      - "{s} is on the label {o}"
    negated: "{s} is not signed to {o}"
    questions:
      - "To which record label is {s} signed?"
      - "What is the record label of {s}?"
      - "For which label does {s} record?"
      - "Which label releases the music of {s}?"
      - "Which label is {s} on?"
    plural: ["have been on the label {o}", "have been signed to {o}"]
    plural_negated: "have never been on the label {o}"
    plural_inverse: ["have had {s} on their roster", "have had {s} under contract"]

  - relation: P674
    labels: [characters]
    subject_noun: work
    object_noun: character
    single_valued: false
    few: [objects]
    statements:
      - "{s} features the character {o}"
      - "{o} is a character in {s}"
      - "{o} appears in {s}"
      - "the characters of {s} include {o}"
      - "the story of {s} involves {o}"
    negated: "{s} does not feature the character {o}"
    questions:
      - "Which character does {s} feature?"
      - "Who is a character in {s}?"
      - "Which character appears in {s}?"
      - "Whom do the characters of {s} include?"
      - "Which character does the story of {s} involve?"
    plural: ["feature the character {o}", "have {o} among their characters"]
    plural_negated: "do not feature the character {o}"
    plural_inverse: ["appear in {s}", "are featured in {s}"]

  - relation: P1441
    labels: [present in work]
    subject_noun: character
    object_noun: work
    single_valued: false
    statements:
      - "{s} appears in {o}"
      - "{s} is a character in {o}"
      - "{o} features {s}"
      - "{s} is one of the characters in {o}"
      - "{s} makes an appearance in {o}"
    negated: "{s} does not appear in {o}"
    questions:
      - "In which work does {s} appear?"
      - "In which work is {s} present?"
      - "Which work features {s}?"
      - "In which work is {s} portrayed?"
      - "In which work does {s} figure?"
    plural: ["appear in {o}", "are featured in {o}"]
    plural_negated: "do not appear in {o}"
    plural_inverse: ["feature {s}", "include an appearance by {s}"]

  - relation: P179
    labels: [part of the series]
    subject_noun: work
    object_noun: series
    single_valued: true
    below: containment
    few: [subjects]
    joins:
      - [episode, television series]
      - [television season, television series]
      - [film, series]
      - [book, series]
      - [video game, series]
    statements:
      - "{s} is part of the series {o}"
      - "{s} belongs to the series {o}"
      - "the series {o} includes {s}"
      - "{s} is an instalment of {o}"
      - "{s} is from the series {o}"
    negated: "{s} is not part of the series {o}"
    questions:
      - "Of which series is {s} a part?"
      - "To which series does {s} belong?"
      - "Which series includes {s}?"
      - "Of which series is {s} an instalment?"
      - "Which series is {s} part of?"
    plural: ["are part of the series {o}", "belong to the series {o}"]
    plural_negated: "are not part of the series {o}"

  - relation: P144
    labels: [based on]
    subject_noun: work
    object_noun: work
    single_valued: usually
    below: derivation
    statements:
      - "{s} is based on {o}"
      - "{s} is an adaptation of {o}"
      - "{o} is the source of {s}"
      - "{s} was adapted from {o}"
      - "{s} derives from {o}"
    negated: "{s} is not based on {o}"
    questions:
      - "What is {s} based on?"
      - "Of what is {s} an adaptation?"
      - "What is the source of {s}?"
      - "From what was {s} adapted?"
      - "From which work does {s} derive?"
    plural: ["are based on {o}", "were adapted from {o}"]
    plural_negated: "are not based on {o}"

  - relation: P921
    labels: [main subject]
    subject_noun: work
    object_noun: topic
    single_valued: false
    statements:
      - "{s} is about {o}"
      - "the main subjects of {s} include {o}"
      - "{s} deals with {o}"
      - "{o} is a main topic of {s}"
      - "{s} centres on {o}"
    negated: "{s} is not about {o}"
    questions:
      - "What is {s} about?"
      - "What is the main subject of {s}?"
      - "What does {s} deal with?"
      - "What is the main topic of {s}?"
      - "On what does {s} centre?"
    plural: ["are about {o}", "have {o} as a main subject"]
    plural_negated: "are not about {o}"

  - relation: P400
    labels: [platform]
    subject_noun: video game
    object_noun: platform
    single_valued: false
    statements:
      - "{s} runs on {o}"
      - "{s} is available for {o}"
      - "{s} was released for {o}"
      - "{s} can be played on {o}"
      - "{s} can be used on {o}"
    negated: "{s} does not run on {o}"
    questions:
      - "On which platform does {s} run?"
      - "For which platform is {s} available?"
      - "For which platform was {s} released?"
      - "What is a platform of {s}?"
      - "On which platform can {s} be used?"
    plural: ["run on {o}", "were released for {o}"]
    plural_negated: "do not run on {o}"
    plural_inverse: ["can run {s}", "had {s} released for them"]

  - relation: P6379
    labels: [has works in the collection]
    subject_noun: artist
    object_noun: museum
    single_valued: false
    statements:
      - "{s} has works in {o}"
      - "{o} holds works by {s}"
      - "the collection of {o} includes works by {s}"
      - "{s} is represented in {o}"
      - "works by {s} are kept in {o}"
    negated: "{s} has no works in {o}"
    questions:
      - "In which collection does {s} have works?"
      - "Which institution holds works by {s}?"
      - "Whose collection includes works by {s}?"
      - "In which collection is {s} represented?"
      - "Where are works by {s} kept?"
    plural: ["have works in {o}", "are represented in the collection of {o}"]
    plural_negated: "have no works in {o}"
    plural_inverse: ["hold works by {s}", "have works by {s} in their collection"]

  - relation: P166
    labels: [award received]
    subject_noun: person
    object_noun: award
    single_valued: false
    loose: true
    statements:
      - "{s} received {o}"
      - "{s} was awarded {o}"
      - "{s} is a recipient of {o}"
      - "{o} went to {s}"
      - "{s} was honoured with {o}"
    negated: "{s} did not receive {o}"
    questions:
      - "Which award did {s} receive?"
      - "What was {s} awarded?"
      - "Of which award is {s} a recipient?"
      - "Which award went to {s}?"
      - "With which award was {s} honoured?"
    plural: ["have received {o}", "have been awarded {o}"]
    plural_negated: "have never received {o}"
    plural_inverse: ["have been given to {s}", "have been received by {s}"]

  - relation: P1411
    labels: [nominated for]
    subject_noun: person
    object_noun: award
    single_valued: false
    statements:
      - "{s} was nominated for {o}"
      - "{s} received a nomination for {o}"
      - "{s} was a nominee for {o}"
      - "the nominees for {o} include {s}"
      - "{s} was in the running for {o}"
    negated: "{s} was not nominated for {o}"
    questions:
      - "For which award was {s} nominated?"
      - "For what did {s} receive a nomination?"
      - "For which award was {s} a nominee?"
      - "Which award had {s} among its nominees?"
      - "For which award was {s} in the running?"
    plural: ["have been nominated for {o}", "have received a nomination for {o}"]
    plural_negated: "have never been nominated for {o}"

  - relation: P4908
    labels: [season]
    subject_noun: episode
    object_noun: television season
    single_valued: true
    below: containment
    few: [subjects]
    statements:
      - "{s} is an episode of {o}"
      - "{s} is an episode from {o}"
      - "{s} aired as part of {o}"
      - "{o} includes the episode {s}"
      - "{s} is one of the episodes of {o}"
    negated: "{s} is not an episode of {o}"
    questions:
      - "Of which season is {s} an episode?"
      - "What is the season of {s}?"
      - "As part of which season did {s} air?"
      - "Which season includes {s}?"
      - "In which season was {s} shown?"
    plural: ["are episodes of {o}", "aired as part of {o}"]
    plural_negated: "are not episodes of {o}"

  - relation: P4969
    labels: [derivative work]
    subject_noun: work
    object_noun: work
    single_valued: false
    above: derivation
    few: [objects]
    statements:
      - "{s} was adapted into {o}"
      - "{o} is derived from {s}"
      - "{s} is the source of {o}"
      - "{o} was adapted from {s}"
      - "{o} is an adaptation of {s}"
    negated: "{s} was not adapted into {o}"
    questions:
      - "Into what was {s} adapted?"
      - "Which work is derived from {s}?"
      - "Of which work is {s} the source?"
      - "What is a derivative work of {s}?"
      - "To which work did {s} give rise?"
    plural: ["were adapted into {o}", "are sources of {o}"]
    plural_negated: "were not adapted into {o}"
    plural_inverse: ["are derived from {s}", "have {s} as their source"]

  - relation: P437
    labels: [distribution format]
    subject_noun: work
    object_noun: distribution medium
    single_valued: false
    statements:
      - "{s} is available in the {o} format"
      - "the distribution formats of {s} include {o}"
      - "{s} is sold in the {o} format"
      - "{s} was issued in the {o} format"
      - "{s} can be bought in the {o} format"
    negated: "{s} is not available in the {o} format"
    questions:
      - "In which format is {s} distributed?"
      - "What is the distribution format of {s}?"
      - "In which format is {s} available?"
      - "In which format was {s} released?"
      - "Which format does {s} come in?"
    plural: ["are distributed in the format {o}", "were released in the format {o}"]
    plural_negated: "are not distributed in the format {o}"

  - relation: P195
    labels: [collection]
    subject_noun: work
    object_noun: museum
    single_valued: usually
    loose: true
    statements:
      - "{s} is in the collection of {o}"
      - "{o} holds {s}"
      - "{s} is kept by {o}"
      - "the collection of {o} includes {s}"
      - "{s} is among the holdings of {o}"
    negated: "{s} is not in the collection of {o}"
    questions:
      - "In whose collection is {s}?"
      - "Which institution holds {s}?"
      - "By which institution is {s} kept?"
      - "Whose collection includes {s}?"
      - "Among whose holdings is {s}?"
    plural: ["are in the collection of {o}", "are held by {o}"]
    plural_negated: "are not in the collection of {o}"

  - relation: P2061
    labels: [aspect ratio]
    subject_noun: film
    object_noun: aspect ratio
    single_valued: false
    statements:
      - "{s} is shown in {o}"
      - "the aspect ratios of {s} include {o}"
      - "{s} is framed in {o}"
      - "{o} is an aspect ratio of {s}"
      - "{s} is presented in {o}"
    negated: "{s} is not shown in {o}"
    questions:
      - "In which aspect ratio is {s} shown?"
      - "What is the aspect ratio of {s}?"
      - "In which aspect ratio is {s} framed?"
      - "Which aspect ratio does {s} have?"
      - "Which aspect ratio does the picture of {s} have?"
    plural: ["are shown in {o}", "have the aspect ratio {o}"]
    plural_negated: "are not shown in {o}"

  - relation: P404
    labels: [game mode]
    subject_noun: video game
    object_noun: game mode
    single_valued: false
    statements:
      - "{s} can be played in {o}"
      - "{s} offers {o}"
      - "{o} is a game mode of {s}"
      - "the game modes of {s} include {o}"
      - "{s} supports {o}"
    negated: "{s} is not playable in {o}"
    questions:
      - "In which mode can {s} be played?"
      - "Which game mode does {s} offer?"
      - "What is a game mode of {s}?"
      - "Which game mode does {s} support?"
      - "Which game mode does {s} have?"
    plural: ["offer the game mode {o}", "support the game mode {o}"]
    plural_negated: "do not offer the game mode {o}"

  - relation: P1080
    labels: [from fictional universe, from narrative universe]
    subject_noun: character
    object_noun: fictional universe
    single_valued: false
    joins: [[character, fictional universe], [person, fictional universe]]
    statements:
      - "{s} exists in {o}"
      - "{s} is one of the characters of {o}"
      - "the fictional universes of {s} include {o}"
      - "{o} is a fictional universe of {s}"
      - "{s} is a character in {o}"
    negated: "{s} does not exist in {o}"
    questions:
      - "To which fictional universe does {s} belong?"
      - "From which fictional universe does {s} come?"
      - "What is the fictional universe of {s}?"
      - "In which fictional universe does {s} exist?"
      - "Which fictional universe includes {s}?"
    plural: ["belong to the fictional universe {o}", "come from the fictional universe {o}"]
    plural_negated: "do not belong to the fictional universe {o}"

  - relation: P2515
    labels: [costume designer]
    subject_noun: film
    object_noun: person
    single_valued: usually
    statements:
      - "{s} has costumes by {o}"
      - "{o} designed the costumes for {s}"
      - "the costume designer of {s} is {o}"
      - "the costumes of {s} are by {o}"
      - "{o} was the costume designer on {s}"
    negated: "{s} does not have costumes by {o}"
    questions:
      - "Who designed the costumes for {s}?"
      - "Who is the costume designer of {s}?"
      - "By whom are the costumes of {s}?"
      - "Who was the costume designer on {s}?"
      - "Who is credited with the costumes of {s}?"
    plural: ["have costumes by {o}", "have {o} as their costume designer"]
    plural_negated: "do not have costumes by {o}"
