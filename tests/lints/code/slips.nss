int Flow(int n)
{
    if (n = 1) n++; // sure: assignment-in-condition `==`
    if (n > 0 && (n = 2)) n++; // sure: assignment-in-condition
    if ((n = 1)) n++;
    while (n = Random(2)) n++; // doubtful: assignment-in-condition
    n == 2; // sure: unused-value
    switch (n)
    {
        case 1: PrintString("one"); // sure: missing-break
        case 2:
        case 3: PrintString("few"); break;
        case 4: return 4; break;
        default: PrintString("many");
    }
    switch (n)
    {
        case 2: PrintString("two"); // falls through
        case 1: PrintString("one");
    }
    switch (n)
    {
        case 3: n += 3; // doubtful: missing-break
        case 2: n += 2;
        case 1: n += 1;
    }
    switch (n)
    {
        case 1: n = 4;
        case 2: n = n * 2; // sure: missing-break
        case 3: n = 9;
    }
    if (n) return 1;
    else return 2;
    PrintString("never"); // sure: unreachable-code
    return 0;
}

void Constants(object o)
{
    EffectDamageIncrease(DAMAGE_BONUS_1d6, IP_CONST_DAMAGETYPE_FIRE); // sure: wrong-constant `DAMAGE_TYPE_FIRE`
    ItemPropertyDamageBonus(DAMAGE_TYPE_FIRE, IP_CONST_DAMAGEBONUS_1); // sure: wrong-constant `IP_CONST_DAMAGETYPE_FIRE`
    GetLevelByClass(IP_CONST_CLASS_BARD, o); // doubtful: wrong-constant
    GetHasSpellEffect(SPELLABILITY_AURA_FEAR, o);
    if (GetRacialType(o) == APPEARANCE_TYPE_BADGER) return; // sure: wrong-constant `RACIAL_TYPE_*`
    switch (GetObjectType(o))
    {
        case OBJECT_TYPE_DOOR: break;
        case BASE_ITEM_KEY: break; // sure: wrong-constant
    }
}

void Spare() {} // doubtful: unused-function

void main()
{
    int nSet; // doubtful: unused-variable
    nSet = Flow(1);
    Constants(OBJECT_SELF);
    ExecuteScript("a_name_that_is_too_long"); // sure: long-name `a_name_that_is_t`
    ExecuteScript("in_no_module");
}
