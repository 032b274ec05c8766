/** For `memo`. Every reply brings new objects for the same steps, so props are compared by value. */
export function looksTheSame<Props extends object>(before: Props, after: Props): boolean {
  return (Object.keys(after) as (keyof Props)[]).every(
    (name) =>
      before[name] === after[name] || JSON.stringify(before[name]) === JSON.stringify(after[name]),
  );
}
