# What `curate demo` builds: a little of every family, with no model, no review and no network.
name: starter
title: A first release from curate
description: >-
  A small release for trying the tool. Its facts come from a sample graph that a model wrote, so it is no benchmark to
  report scores on.
license: cc-by-4.0
dev_share: 0
graph:
  sources: [sources/sample-graph.ttl]
  credit: Model-written, and for trying the tool only
steps:
  - propose: iknow.rules
  - propose: iknow.wordings
  - propose: iknow.knowledge-bases
    count: 16
    options: {facts_per_relation: [2, 4]}
    dev_share: 0.05
  - propose: ascb.graph
    count: 20
  - propose: logicbench.generator
    count: 6
  - propose: logicbench.ladder
    count: 2
    options: {rungs: [1]}
  - propose: membership.file
    options:
      files: [sources/membership-sets.tsv]
      keep_ambiguous: true
      credit: Hergert, Berend, Szegedy, Turán and Jelasity, "On the Brittleness of LLMs", Table 2
configs:
  - iknow-qa
  - iknow-rectification
  - ascb
  - logicbench-cross
  - {name: membership, count: 200}
  - membership-sets
  - membership-queries
  - membership-templates
