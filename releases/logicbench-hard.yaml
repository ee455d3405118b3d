# A ladder of six rungs, from proofs of two steps to puzzles that need a deep search. No model and no review.
#   curate build logicbench-hard --count 150 --out DIR
name: logicbench-hard
title: LogicBench-Cross, the hard ladder
description: Scenarios whose answers need proofs hidden among many rules that nearly apply, or a deep search through cases.
license: cc-by-4.0
dev_share: 0
steps:
  - propose: logicbench.ladder
    count: 150
configs: [logicbench-cross]
