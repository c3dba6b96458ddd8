"""Gene 1 sweeps the board under selection, and only drifts without. Writes selection.png."""

import matplotlib.pyplot as plt

import vida

figure, axes = plt.subplots(figsize=(6.4, 4), layout="constrained")
for selection, colour in {8: "#d55e00", 1: "#e69f00", 0: "#0072b2"}.items():
    games = [vida.Game(size=(32, 32, 32), density=0.25, inheritance="clone", selection=selection, seed=seed)
             for seed in range(1, 7)]
    for game in games:
        history = game.run(300)
        line, = axes.plot(history["turn"], history["mean_gene1"], color=colour, linewidth=0.9)
    line.set_label(f"selection = {selection}" if selection else "selection = 0 (drift)")
    print(f"selection {selection}:", *(f"{game.figures.mean_gene1:.0f}" for game in games))
axes.set(xlabel="turn", ylabel="mean of gene 1 over the live cells", xlim=(0, 300), ylim=(0, 260))
axes.legend(frameon=False, loc="lower left")
figure.savefig("selection.png", dpi=200)
