"""The throughput table as a picture."""

from collections.abc import Mapping

from benchmarks.systems import System

LEFT, WIDTH, ROW = 240, 420, 28


def bar_chart(rates: Mapping[System, float]) -> str:
    height = ROW * len(rates) + 62
    shapes = [
        '<text x="12" y="22" font-weight="bold">Articles a second on one core, simulated provider</text>'
    ]
    for at, (system, rate) in enumerate(sorted(rates.items(), key=lambda pair: -pair[1])):
        top, length = 36 + at * ROW, round(WIDTH * rate / max(rates.values()))
        colour = "#1b6b4a" if system.title.startswith("Serow") else "#77808a"
        fill = colour if system.survives_a_kill else "none"
        shapes += [
            f'<text x="{LEFT - 8}" y="{top + 14}" text-anchor="end">{system.title}</text>',
            f'<rect x="{LEFT}" y="{top}" width="{length}" height="19" fill="{fill}" stroke="{colour}"/>',
            f'<text x="{LEFT + length + 6}" y="{top + 14}">{rate:,.0f}</text>',
        ]
    shapes.append(f'<text x="{LEFT}" y="{height - 10}" fill="#555">Filled bars survive a kill.</text>')
    frame = f'width="{LEFT + WIDTH + 60}" height="{height}" font-family="sans-serif" font-size="13"'
    background = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', background, *shapes, "</svg>\n"])
