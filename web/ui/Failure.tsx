export function Failure({ error }: { error?: Error }) {
  if (!error) return null;
  return (
    <p className="wrong" role="alert">
      ✕ {error.message}
    </p>
  );
}
