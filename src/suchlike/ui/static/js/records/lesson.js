// A lesson is fields, example rows and rejected rows. Each function gives a new one.
//
// A row is a list of values, with null where the record has none. When the fields change, the other rows have UNKNOWN
// in the new places. Such a row is held back until the next matches have filled it in.

const UNKNOWN = false;
const isKnown = (row) => !row.includes(UNKNOWN);
export const sameRow = (one, other) => one.every((value, at) => value === other[at]);
const without = (rows, row) => rows.filter((each) => !sameRow(each, row));

export const lessonFrom = (fields, like) => ({ fields, like, unlike: [] });

export function forServer({ fields, like, unlike }) {
  const named = (rows) =>
    rows.filter(isKnown).map((row) => Object.fromEntries(fields.map((name, at) => [name, row[at]])));
  return { like: named(like), unlike: named(unlike) };
}

function mapped(lesson, fields, change) {
  const [like, unlike] = [lesson.like, lesson.unlike].map((rows) =>
    rows.map(change).filter((row) => row.some(Boolean)),
  );
  return { fields, like, unlike: like.reduce(without, unlike) };
}

export function freshName(fields, wanted) {
  let name = wanted;
  for (let number = 2; fields.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}

export const renamed = (lesson, at, name) => ({ ...lesson, fields: lesson.fields.with(at, name) });
export const dropped = (lesson, at) => mapped(lesson, lesson.fields.toSpliced(at, 1), (row) => row.toSpliced(at, 1));

export function moved(lesson, from, to) {
  const move = (list) => list.toSpliced(from, 1).toSpliced(to, 0, list[from]);
  return mapped(lesson, move(lesson.fields), move);
}

// `join` makes one value of two.
export function joined(lesson, at, join) {
  const both = (row) => (row[at] && row[at + 1] ? join(row[at], row[at + 1]) : row[at] || row[at + 1]);
  return mapped(lesson, lesson.fields.toSpliced(at + 1, 1), (row) => row.toSpliced(at, 2, both(row)));
}

export function split(lesson, at, example, parts) {
  const fields = lesson.fields.toSpliced(at + 1, 0, freshName(lesson.fields, lesson.fields[at]));
  const cut = (row) => (row[at] === example[at] ? parts : row[at] ? [UNKNOWN, UNKNOWN] : [null, null]);
  return mapped(lesson, fields, (row) => row.toSpliced(at, 1, ...cut(row)));
}

// The record to which a new value belongs becomes the first example.
export function widened(lesson, at, name, record, value) {
  const fields = lesson.fields.toSpliced(at, 0, freshName(lesson.fields, name));
  const wider = mapped({ ...lesson, like: without(lesson.like, record) }, fields, (row) =>
    row.toSpliced(at, 0, UNKNOWN),
  );
  return { ...wider, like: [record.toSpliced(at, 0, value), ...wider.like] };
}

export const accepted = (lesson, row) => ({
  ...lesson,
  like: [...without(lesson.like, row), row],
  unlike: without(lesson.unlike, row),
});
export const rejected = (lesson, row) => ({
  ...lesson,
  like: without(lesson.like, row),
  unlike: [...without(lesson.unlike, row), row],
});

export function corrected(lesson, wrong, right) {
  const at = lesson.like.findIndex((row) => sameRow(row, wrong));
  return at < 0
    ? accepted(lesson, right)
    : { ...lesson, like: lesson.like.with(at, right), unlike: without(lesson.unlike, right) };
}

// Each held-back row takes what it lacks from the record that agrees with it most. Null if none is held back.
export function completed(lesson, records) {
  if ([...lesson.like, ...lesson.unlike].every(isKnown)) return null;
  return mapped(lesson, lesson.fields, (row) => {
    if (isKnown(row)) return row;
    const agreement = (values) =>
      row.reduce((sum, value, at) => sum + (value && value === values[at] ? value.length : 0), 0);
    const best = records
      .map((each) => each.values)
      .reduce((one, other) => (agreement(other) > agreement(one) ? other : one), []);
    const same = agreement(best) > agreement(row) / 2;
    return row.map((value, at) => (value !== UNKNOWN ? value : same ? best[at] : null));
  });
}
