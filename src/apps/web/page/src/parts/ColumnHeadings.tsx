export function ColumnHeadings({ titles }: { titles: string[] }) {
  return (
    <>
      {titles.map((title, index) => (
        <th key={index} scope="col">
          {title}
        </th>
      ))}
    </>
  );
}
