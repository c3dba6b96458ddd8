#!/bin/sh
# Final against starting density for B5/S4..6. Writes density.csv and density.png.
vida sweep --size 64x64x64 --rule B5/S4..6 --vary 'density=0.01:0.6:0.01' --seeds 4 --seed 1 --turns 500 \
  --out density.csv --plot density.png --figure density --theme light --no-caption
