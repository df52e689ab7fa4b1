export function SearchBox({ label, query, onType }: { label: string; query: string; onType(query: string): void }) {
  return (
    <input
      type="search"
      value={query}
      aria-label={label}
      placeholder={label}
      onInput={(event) => onType(event.currentTarget.value)}
    />
  );
}
