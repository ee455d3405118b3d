# Needs a graph, and no model or review:  curate build iknow --graph FACTS --labels LABELS --out DIR
name: iknow
title: iKnow
description: Questions and corrections over weighted rules that contradict each other, with solver-derived labels.
license: cc-by-4.0
seed: 0
steps:
  - propose: iknow.rules
    options:
      min_support: 10
      min_confidence: 0.6
      # The paper's six, and one that gives negations a say on the answer: twinned towns lie in different countries.
      templates: [subrelation, symmetric, inverse, chain, existential, negation, negated_chain]
      # rules: rules.tsv  # an edited file from `curate mine`, in place of mining
  - propose: iknow.wordings
  - propose: iknow.knowledge-bases
    count: 3000
    options:
      facts_per_relation: [2, 4, 8]
      weighting: [equal, polarised, random]
      conflict: [conflict, consistent]
      names: [real, invented]
      # Harder items, each with one of the listed values:
      # depth: [3, 4]
      # rivals: [3, 4]
      # Relations that take one object, beyond those that the wordings or the graph say:
      # single_valued: [place of birth]
configs: [iknow-qa, iknow-rectification]
# To fail the build where a learner that reads no rule does too well (it needs a few hundred items to tell):
# audit:
#   - {task: iknow-qa, shortcut: shape, where: {conflict: conflict}, at_most: 0.55}
#   - {task: iknow-qa, shortcut: shape, where: {conflict: consistent}, at_most: 0.6}
#   - {task: iknow-rectification, shortcut: shape, at_most: 0.6}
