# Needs a graph, and no model or review:  curate build iknow-hard --graph FACTS --labels LABELS --out DIR
name: iknow-hard
title: iKnow-hard
description: A ladder over weighted rules, from deep chains to 160 coupled choices, with solver-derived labels.
license: cc-by-4.0
seed: 0
dev_share: 0  # splits share no rule, and a graph has few opposing ones
steps:
  - propose: iknow.rules
    options:
      templates: [subrelation, symmetric, inverse, chain, existential, negation, negated_chain]
      min_support: 10
      min_confidence: 0.6
  - propose: iknow.wordings
  - propose: iknow.ladder
    count: 150
    options:
      rungs: [1, 2, 3, 4, 5, 6]
configs: [iknow-qa, iknow-world]
