<w:document xmlns:w="w"><w:p><w:r><w:t>алг</w:t><w:tab/><w:br/></w:r><w:s w:c="2"/><w:del>нач</w:del></w:p></w:document>
