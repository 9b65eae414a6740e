<COURSE><USER_PRGS><USER_PRG xml:testId="2" xml:prg="алг&#10;нач&#10;кон&#10;алг цел @тестирование&#10;нач&#10;кон"/></USER_PRGS></COURSE>
