"""Fits the rates of the token estimate to real tokenizers. docs/quality.md names the texts and tokenizers.

    pip install "tokenizers<0.23" numpy scipy
    python scripts/tokens/fit.py TOKENIZERS TEXTS

TOKENIZERS holds each model's tokenizer.json under a name of its own, and TEXTS a .txt file for each language or
kind of text, those in English named en-*. Every fourth piece of each is held out, and the report is of those.
It writes lib/story/token-rates.json, and the real counts that tests/unit/story/tokens.test.ts holds the estimate to.
"""
import json
import sys
from bisect import bisect_right
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from tokenizers import Tokenizer

ROOT = Path(__file__).parents[2]
UNIT = 20  # Rates are whole twentieths of a token.
KINDS = 28  # The edge of a word, 26 letters, a digit.
# Where each range of characters starts, and its rate if the texts have too few of them to fit one.
RANGES = [
    (0, 1), (0x20, None), (0x21, None), (0x22, None), (0x23, None), (0x27, None), (0x28, None), (0x2C, None),
    (0x2D, None), (0x2E, None), (0x2F, 1), (0x30, 1), (0x3A, None), (0x3C, 1), (0x3F, None), (0x40, 1), (0x41, None),
    (0x5B, 1), (0x61, None), (0x7B, 1), (0xC0, None), (0xE0, None), (0xE4, None), (0xE7, None), (0xEB, None),
    (0xF4, None), (0x100, None), (0x11E, None), (0x140, None), (0x150, None), (0x1A0, None), (0x250, 2),
    (0x370, None), (0x400, None), (0x430, None), (0x44A, None), (0x44B, None), (0x450, None), (0x460, 2),
    (0x530, None), (0x590, None), (0x600, None), (0x670, None), (0x700, 2), (0x800, 3), (0x900, None), (0x980, None),
    (0xA00, 3), (0xB80, None), (0xC00, 3), (0xE00, None), (0xE80, 3), (0x10A0, None), (0x1100, 3), (0x1E00, None),
    (0x1F00, 3), (0x2000, 1), (0x2018, None), (0x2020, 1), (0x2030, 2.5), (0x3000, 1), (0x3040, None), (0x3100, 3),
    (0x4E00, None), (0xA000, 3), (0xAC00, None), (0xD800, 2), (0xE000, 3), (0xFF00, 1), (0xFF20, 3),
]
STARTS = [start for start, _ in RANGES]


def features(text):
    row, before = np.zeros(KINDS * KINDS + len(RANGES)), 0
    for code in np.frombuffer(text.encode('utf-16-le'), np.uint16).tolist():
        kind = (code | 32) - 96 if 97 <= code | 32 <= 122 else 27 if 48 <= code <= 57 else 0
        row[before * KINDS + kind] += 1
        row[KINDS * KINDS + bisect_right(STARTS, code) - 1] += 1
        before = kind
    row[before * KINDS] += 1
    return row


def pieces(text, size=400):
    piece = ''
    for line in text.splitlines(keepends=True):
        piece += line
        if len(piece) >= size:
            yield piece
            piece = ''


samples = {path.stem: path.read_text() for path in sorted((ROOT / 'tests/fixtures/tokens').glob('*.txt'))}
names, texts = map(np.array, zip(*[
    (path.stem, piece) for path in sorted(Path(sys.argv[2]).glob('*.txt')) for piece in pieces(path.read_text())
]))
real = {}
for path in sorted(Path(sys.argv[1]).glob('*.json')):
    encoded = Tokenizer.from_file(str(path)).encode_batch([*map(str, texts), *samples.values()], add_special_tokens=False)
    real[path.stem] = [len(each.ids) for each in encoded]
counts = {name: {model: row[len(texts) + i] for model, row in real.items()} for i, name in enumerate(samples)}
(ROOT / 'tests/fixtures/tokens/counts.json').write_text(json.dumps(counts, indent=2) + '\n')
models, real = list(real), np.array(list(real.values()))[:, :len(texts)]

rows = csr_matrix(np.array([features(text) for text in texts]))
held = np.arange(len(texts)) % 4 == 0
groups = {name: names == name for name in sorted(set(names))}
# Each text is held to the tokenizer that finds it costliest. Falling short weighs more than going over, but in English.
target = np.zeros(len(texts))
for name, group in groups.items():
    target[group] = real[real[:, group].sum(1).argmax(), group]
english = np.char.startswith(names, 'en-')
target[english] *= 0.97
fitted = csr_matrix(rows[~held].multiply(1 / target[~held, None]))
means = np.array([np.asarray(fitted[group[~held]].mean(0)).ravel() for group in groups.values()])
over = np.array([100 if name.startswith('en-') else 4 for name in groups])


def loss(rates):
    each, whole = fitted @ rates - 1, means @ rates - 1
    weight = np.where(whole < 0, 600, over)
    return (each @ each + weight @ whole**2 + 0.05 * rates @ rates,
            2 * (fitted.T @ each + means.T @ (weight * whole) + 0.05 * rates))


bounds = [(0, 0)] + [(0, 1.5)] * (KINDS * KINDS - 1) + [(0, 4) if rate is None else (rate, rate) for _, rate in RANGES]
best = minimize(loss, np.full(len(bounds), 0.2), jac=True, bounds=bounds, method='L-BFGS-B', options={'maxiter': 1500})
rates = np.round(best.x * UNIT).astype(int)
pairs = rates[:KINDS * KINDS].reshape(KINDS, KINDS)
(ROOT / 'lib/story/token-rates.json').write_text(json.dumps({
    'unit': UNIT,
    'pairs': [''.join(np.base_repr(rate, 36).lower() for rate in row) for row in pairs],
    'starts': STARTS,
    'rates': rates[KINDS * KINDS:].tolist(),
}, indent=2) + '\n')

estimate = np.maximum(rows @ rates / UNIT, np.char.str_len(texts) / 4)
print('Real tokens for 100 estimated:', *models)
for name, group in groups.items():
    print(f'{name:12}', *(f'{100 * row[group & held].sum() / estimate[group & held].sum():4.0f}' for row in real))
