"""The loss of genotypes under each form of inheritance. Writes genotypes.png."""

import matplotlib.pyplot as plt

import vida

FORMS = {"crossover": "-", "clone": "--", "average": "-.", "ranked": ":", "peak": (0, (5, 1, 1, 1, 1, 1))}

plt.style.use("tableau-colorblind10")
figure, axes = plt.subplots(figsize=(6.4, 4), layout="constrained")
for form, dashes in FORMS.items():
    game = vida.Game(size=(24, 24, 24), density=0.25, inheritance=form, seed=1)
    history = game.run(3000, genotypes=True)
    axes.loglog(history["turn"][1:], history["genotypes"][1:], label=form, linestyle=dashes)
    print(f"{form}: from {history['genotypes'][0]} genotypes to {history['genotypes'][-1]}")
axes.set(xlabel="turn", ylabel="genotypes", xlim=(1, 3000))
axes.legend(title="inheritance", frameon=False)
figure.savefig("genotypes.png", dpi=200)
