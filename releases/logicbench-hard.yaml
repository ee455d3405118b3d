# A ladder of five rungs, from proofs of two steps to proofs of 32 with nested case splits. No model and no review.
#   curate build logicbench-hard --count 150 --out DIR
name: logicbench-hard
title: LogicBench-Cross, the hard ladder
description: Scenarios whose answers need long proofs with case splits, hidden among many rules that nearly apply.
license: cc-by-4.0
dev_share: 0
steps:
  - propose: logicbench.ladder
    count: 150
configs: [logicbench-cross]
