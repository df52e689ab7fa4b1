export function SearchBox({ label, query, onType }: { label: string; query: string; onType(query: string): void }) {
  return (
    <input
      type="search"
      value={query}
      aria-label={label}
      placeholder={label}
      // Inside a dialog, Enter would submit its form and close it.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      onInput={(event) => onType(event.currentTarget.value)}
    />
  );
}
