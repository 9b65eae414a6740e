/** Each line is a paragraph, but for a run of indented lines, which is a program. */
export function Paragraphs({ text }: { text: string }) {
  const passages = text.match(/^ {2}.*(\n {2}.*)*|.+/gm) ?? [];
  return (
    <>
      {passages.map((passage, index) =>
        passage.startsWith("  ") ? <pre key={index}>{passage}</pre> : <p key={index}>{passage}</p>,
      )}
    </>
  );
}
