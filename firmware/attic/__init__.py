"""The screens of Bitte nicht füttern!"""
