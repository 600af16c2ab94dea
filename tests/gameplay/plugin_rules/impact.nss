// Notes what a spell's script is told.
void main()
{
    SetLocalInt(OBJECT_SELF, "level", GetCasterLevel(OBJECT_SELF));
    SetLocalObject(OBJECT_SELF, "item", GetSpellCastItem());
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectHaste(), GetSpellTargetObject());
}
