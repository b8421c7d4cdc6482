"""The embedding losses as plain formulas, whose autograd gradient is the oracle for training."""

import torch
from torch import relu


def compute_norm(vectors):
    return torch.linalg.vector_norm(vectors, dim=-1)


def compute_box_loss(look_up, forms, margin):
    """`look_up(table, form, column)` gives the parameter rows for one column of a batch."""

    def get_box(form, column, table="concepts", bump=0):
        centre, widths = look_up(table, form, column).chunk(2, dim=1)
        return centre + bump, widths.abs()

    def compute_inclusion(sub, sup):
        return compute_norm(relu((sub[0] - sup[0]).abs() + sub[1] - sup[1] - margin))

    def compute_distance(left, right):
        return compute_norm(relu((left[0] - right[0]).abs() - left[1] - right[1] + margin))

    terms = []
    if "nf1" in forms:
        sub, sup = get_box("nf1", 0), get_box("nf1", 1)
        terms += [compute_inclusion(sub, sup) ** 2, 2 * (sub[0] - sup[0]).square().sum(dim=1)]
    if "nf2" in forms:
        (a, wa), (b, wb), sup = (get_box("nf2", column) for column in range(3))
        lower, upper = torch.maximum(a - wa, b - wb), torch.minimum(a + wa, b + wb)
        intersection = (lower + upper) / 2, (upper - lower).abs() / 2
        terms += [(compute_inclusion(intersection, sup) + compute_norm(relu(lower - upper))) ** 2]
    if "nf3" in forms:
        head, tail = get_box("nf3", 1, "heads"), get_box("nf3", 1, "tails")
        bumps = {column: look_up("bumps", "nf3", column) for column in (0, 2, 3, 4)}
        for sub, filler in (0, 2), (3, 2), (0, 4):
            pairs = (
                (get_box("nf3", sub, bump=bumps[filler]), head),
                (get_box("nf3", filler, bump=bumps[sub]), tail),
            )
            if (sub, filler) == (0, 2):
                terms += [(sum(compute_inclusion(*pair) for pair in pairs) / 2) ** 2]
            else:
                terms += [(5 - compute_distance(*pair)) ** 2 / 2 for pair in pairs]
        terms += [0.4 * (compute_norm(bumps[3]) + compute_norm(bumps[4])) / 2]
    if "nf4" in forms:
        head = get_box("nf4", 0, "heads", -look_up("bumps", "nf4", 1))
        terms += [compute_inclusion(head, get_box("nf4", 2)) ** 2]
    if "disjoint" in forms:
        (a, wa), (b, wb) = get_box("disjoint", 0), get_box("disjoint", 1)
        terms += [compute_norm(relu(wa + wb - (a - b).abs() - margin)) ** 2]
    for form, tail_column, sup_column in ("subproperty", 0, 1), ("chain", 1, 2):
        if form in forms:
            inclusions = (
                compute_inclusion(get_box(form, column, table), get_box(form, sup_column, table))
                for table, column in (("heads", 0), ("tails", tail_column))
            )
            terms += [(sum(inclusions) / 2) ** 2]
    return sum(term.mean() for term in terms)


def compute_ball_loss(look_up, forms, margin, *, is_emel):
    def compute_penalty(vectors):
        return (compute_norm(vectors) - 1).abs()

    def get_balls(form, *columns):
        for column in columns:
            rows = look_up("concepts", form, column)
            centre, parameter = rows[:, :-1], rows[:, -1]
            if is_emel:
                yield centre, relu(parameter), compute_penalty(centre) + relu(-parameter)
            else:
                yield centre, parameter.abs(), compute_penalty(centre)

    terms = []
    if "nf1" in forms:
        (a, ra, pa), (b, rb, pb) = get_balls("nf1", 0, 1)
        terms += [relu(compute_norm(a - b) + ra - rb - margin) + pa + pb]
    if "nf2" in forms:
        (a, ra, pa), (b, rb, pb), (c, rc, pc) = get_balls("nf2", 0, 1, 2)
        terms += [relu(compute_norm(a - b) - ra - rb - margin) + pa + pb + pc]
        terms += [relu(compute_norm(a - c) - ra - margin) + relu(compute_norm(b - c) - rb - margin)]
        terms += [relu(torch.minimum(ra, rb) - rc - margin)] if is_emel else []
    if "nf3" in forms:
        v = look_up("properties", "nf3", 1)
        (a, ra, pa), (b, rb, pb), (x, rx, px), (y, ry, py) = get_balls("nf3", 0, 2, 3, 4)
        terms += [relu(compute_norm(a + v - b) + ra - rb - margin) + pa + pb]
        terms += [(relu(rx + rb - compute_norm(x + v - b) + margin) + px + pb) / 2]
        terms += [(relu(ra + ry - compute_norm(a + v - y) + margin) + pa + py) / 2]
    if "nf4" in forms:
        v = look_up("properties", "nf4", 0)
        (a, ra, pa), (b, rb, pb) = get_balls("nf4", 1, 2)
        terms += [relu(compute_norm(a - v - b) - ra - rb - margin) + pa + pb]
    if "disjoint" in forms:
        (a, ra, pa), (b, rb, pb) = get_balls("disjoint", 0, 1)
        terms += [relu(ra + rb - compute_norm(a - b) + margin) + pa + pb]
    if is_emel:
        ((_, radius, penalty),) = get_balls("top", 0)
        terms += [(radius - 5).abs() + penalty]
        for form, column_count in ("subproperty", 2), ("chain", 3):
            if form in forms:
                *links, sup = (look_up("properties", form, n) for n in range(column_count))
                terms += [relu(compute_norm(sup - sum(links)) - margin)]
                terms += [1 - torch.cosine_similarity(sum(links), sup)]
                terms += map(compute_penalty, [*links, sup])
    row_count = max(map(len, terms))
    return sum(term.repeat(row_count)[:row_count] for term in terms).square().mean()


def compute_loss(model, look_up, forms, margin):
    if model == "box2el":
        return compute_box_loss(look_up, forms, margin)
    return compute_ball_loss(look_up, forms, margin, is_emel=model == "emel")
